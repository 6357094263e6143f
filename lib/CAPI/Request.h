// A C caller's arguments, verified and in the libraries' own terms.

#ifndef DOTASM_LIB_CAPI_REQUEST_H
#define DOTASM_LIB_CAPI_REQUEST_H

#include "dotasm/Asm/Assembler.h"
#include "dotasm/CAPI/dotasm.h"

namespace dotasm::capi {

struct Request {
  llvm::StringRef Input;
  std::string Name;
  uint32_t Flags = 0;
  /// Its target and warnings serve the disassembler and the checker too.
  assembler::Options Assembly;

  /// An error is wrong usage.
  static llvm::Expected<Request> read(const void *Input, size_t Size,
                                      const dotasm_options &Given);

  bool has(uint32_t Flag) const { return Flags & Flag; }
  const isa::Processor *processor() const {
    return Assembly.Target ? Assembly.Target->Cpu : nullptr;
  }
};

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_REQUEST_H
