// A C caller's arguments, verified and in the libraries' own terms.

#ifndef DOTASM_LIB_CAPI_REQUEST_H
#define DOTASM_LIB_CAPI_REQUEST_H

#include "dotasm/CAPI/dotasm.h"
#include "dotasm/Driver/Check.h"

namespace dotasm::capi {

/// The assembler's target and warnings serve the other calls too.
struct Request : driver::CheckOptions {
  driver::Input In;
  uint32_t Flags = 0;
  /// Empty if the input names its own. The assembler's options have the first.
  std::vector<isa::Target> Targets;
  llvm::StringRef HeaderName;

  /// An error is wrong usage. Options may be null.
  static llvm::Expected<Request> read(const void *Input, size_t Size,
                                      const dotasm_options_ex *Options);

  llvm::Error requireOneTarget() const;
  bool has(uint32_t Flag) const { return Flags & Flag; }
  const isa::Processor *processor() const {
    return Assembly.Target ? Assembly.Target->Cpu : nullptr;
  }
};

llvm::Error readSized(const void *Given, size_t FirstSize,
                      llvm::MutableArrayRef<char> To, llvm::StringRef Name);

/// Copies a structure that starts with its size, and so may be of an earlier or
/// a later version. Last was its last field when it was first released.
template <class T, class Field>
llvm::Error readSized(const T &Given, T &To, Field T::*Last,
                      llvm::StringRef Name) {
  auto *Start = reinterpret_cast<char *>(&To);
  return readSized(&Given, reinterpret_cast<char *>(&(To.*Last) + 1) - Start,
                   {Start, sizeof To}, Name);
}

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_REQUEST_H
