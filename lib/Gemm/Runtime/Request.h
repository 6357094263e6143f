// A call of the C interface, in the terms of the C++ one.

#ifndef DOTASM_LIB_GEMM_REQUEST_H
#define DOTASM_LIB_GEMM_REQUEST_H

#include "dotasm/Gemm/Gemm.h"
#include "dotasm/Gemm/dotasm_gemm.h"

namespace dotasm::gemm {

struct Request {
  Problem Size;
  Operands Args;
  Options Opts;

  static Result<Request> of(const dotasm_gemm_call &Call);
  static Result<Request> of(const dotasm_gemm_call_ex &Call);

  /// If not, the call stands for one with tight, aligned operands.
  bool hasOperands() const {
    return (Args.A.Data || Args.A.Pointers) &&
           (Args.B.Data || Args.B.Pointers) && Args.A.Ld != 0 &&
           Args.B.Ld != 0 && Args.C.Ld != 0;
  }
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_REQUEST_H
