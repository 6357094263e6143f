// The instructions of cures, of which a kernel has few different ones.

#ifndef DOTASM_LIB_INSERT_ENCODER_H
#define DOTASM_LIB_INSERT_ENCODER_H

#include "dotasm/ISA/Cure.h"

#include <map>

namespace dotasm::insert {

class Encoder {
public:
  /// No cure depends on the wave size.
  explicit Encoder(const isa::Target &T) : T(T) {}

  llvm::ArrayRef<isa::Instruction> encode(const isa::Cure &Remedy) {
    if (Last && Last->first == Remedy)
      return Last->second;
    auto [Found, IsNew] = Known.try_emplace(Remedy);
    if (IsNew)
      Found->second = Remedy.instructions(T);
    Last = &*Found;
    return Last->second;
  }

private:
  using Table = std::map<isa::Cure, llvm::SmallVector<isa::Instruction, 2>>;

  isa::Target T;
  Table Known;
  const Table::value_type *Last = nullptr;
};

} // namespace dotasm::insert

#endif // DOTASM_LIB_INSERT_ENCODER_H
