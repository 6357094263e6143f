// How the GEMM library reports errors. It has no LLVM, so no llvm::Error.

#ifndef DOTASM_GEMM_STATUS_H
#define DOTASM_GEMM_STATUS_H

#include <optional>
#include <string>
#include <utility>

namespace dotasm::gemm {

enum class ErrorCode {
  None,
  InvalidArgument, ///< The message starts with the argument's name.
  Unsupported,     ///< The processor lacks the type, or is none of ours.
  BadTuning,       ///< The message starts with the file and line.
  NoDevice,
  OutOfMemory,
  DeviceFailure,
  WrongResult, ///< Only from Trial::verify.
};

struct [[nodiscard]] Status {
  ErrorCode Code = ErrorCode::None;
  std::string Message;

  bool ok() const { return Code == ErrorCode::None; }
};

/// A value, or the reason why there is none.
template <class T> class [[nodiscard]] Result {
public:
  Result(T Value) : Value(std::move(Value)) {}
  Result(Status Failure) : Failure(std::move(Failure)) {}

  bool ok() const { return Value.has_value(); }
  const Status &status() const { return Failure; }

  T &operator*() { return *Value; }
  const T &operator*() const { return *Value; }
  T *operator->() { return &*Value; }
  const T *operator->() const { return &*Value; }

private:
  std::optional<T> Value;
  Status Failure;
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_STATUS_H
