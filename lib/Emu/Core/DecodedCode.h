// Each instruction that a kernel can reach, decoded once.

#ifndef DOTASM_LIB_EMU_DECODEDCODE_H
#define DOTASM_LIB_EMU_DECODEDCODE_H

#include "Core/DecodedInstruction.h"

#include "llvm/Support/Allocator.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace dotasm::emu {

/// Grows when an indirect jump reaches new code. Instructions never move or
/// change once they are handed out, so waves follow them without the lock.
class DecodedCode {
public:
  struct Section {
    uint64_t Address; ///< In the code object.
    llvm::ArrayRef<uint8_t> Bytes;
  };

  DecodedCode(const isa::Target &Target, unsigned NumVgprs,
              const RowKernels &Host)
      : Target(Target), NumVgprs(NumVgprs), Host(Host) {}
  void addSection(Section Code) { Sections.push_back(Code); }
  llvm::ArrayRef<Section> sections() const { return Sections; }

  const RowKernels &host() const { return Host; }

  bool holds(uint64_t Address) const { return !bytesAt(Address).empty(); }
  /// Decodes all that follows from Address. What cannot run gets an action
  /// that fails.
  const DecodedInstruction &at(uint64_t Address, uint8_t Banks = 0);
  /// More than the Id of any instruction handed out.
  size_t size();
  const DecodedInstruction &operator[](size_t Id);

private:
  llvm::ArrayRef<uint8_t> bytesAt(uint64_t Address) const;
  DecodedInstruction &reserve(uint64_t Address, uint8_t Banks = 0);
  const DecodedInstruction *successor(const DecodedInstruction &From,
                                      uint64_t Address);
  void decode(DecodedInstruction &S);
  ActionPtr actionFor(const isa::Instruction &I) const;
  const Action *sharedActionFor(const DecodedInstruction &S);
  const Action *keep(ActionPtr New) {
    return Actions.emplace_back(std::move(New)).get();
  }

  isa::Target Target;
  unsigned NumVgprs;
  const RowKernels &Host;
  std::vector<Section> Sections;

  std::mutex Lock;
  std::deque<DecodedInstruction> Instructions;
  std::vector<ActionPtr> Actions;
  /// By a hash of their words. Long code repeats itself, and shares actions.
  std::array<const DecodedInstruction *, 4096> Recent = {};
  llvm::BumpPtrAllocator Stretches;
  /// Code that is reached with different VGPR banks is decoded for each.
  std::unordered_map<uint64_t, DecodedInstruction *> ByAddress;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_DECODEDCODE_H
