#include "Runtime/Request.h"

#include "Runtime/Text.h"

#include <climits>

namespace dotasm::gemm {
namespace {

static_assert(DOTASM_GEMM_I16 == int(Type::I16) &&
              DOTASM_GEMM_Q6_K == int(Type::Q6_K) &&
              DOTASM_GEMM_TT == int(Trans::TT) &&
              DOTASM_GEMM_COLUMN_MAJOR == int(Layout::ColumnMajor) &&
              DOTASM_GEMM_SILU == int(Activation::Silu));

struct Constant {
  const char *Name;
  int Value, Last;
};

Status checkConstants(std::initializer_list<Constant> Constants) {
  for (const auto &[Name, Value, Last] : Constants)
    if (Value < 0 || Value > Last)
      return invalid(Name, " is ", Value, "; it must be from 0 to ", Last);
  return {};
}

/// A later version's struct will do, if it leaves what this one lacks at zero.
Status checkSize(const dotasm_gemm_call_ex &C) {
  constexpr size_t Most = 4096;
  if (C.size < sizeof C || C.size > Most)
    return invalid("size is ", C.size,
                   "; it must be sizeof(dotasm_gemm_call_ex), which is ",
                   sizeof C);
  std::string_view Bytes(reinterpret_cast<const char *>(&C), C.size);
  if (size_t At = Bytes.find_first_not_of('\0', sizeof C); At != Bytes.npos)
    return {ErrorCode::Unsupported,
            concat("size is ", C.size, " and byte ", At,
                   " of the call is set, but this version of the library knows "
                   "only the first ",
                   sizeof C)};
  return {};
}

} // namespace

Result<Request> Request::of(const dotasm_gemm_call &C) {
  if (Status Bad =
          checkConstants({{"type", C.type, DOTASM_GEMM_Q6_K},
                          {"trans", C.trans, DOTASM_GEMM_TT},
                          {"layout", C.layout, DOTASM_GEMM_COLUMN_MAJOR},
                          {"path", C.path, DOTASM_GEMM_PACKED}});
      !Bad.ok())
    return Bad;

  Request R = {
      {Type(C.type), C.m, C.n, C.k, Trans(C.trans), Layout(C.layout), C.batch},
      {{C.a, C.lda, C.stride_a},
       {C.b, C.ldb, C.stride_b},
       {C.c, C.ldc, C.stride_c},
       C.alpha,
       C.beta},
      {C.stream, C.workspace, C.workspace_bytes}};
  if (C.path != DOTASM_GEMM_ANY_PATH)
    R.Opts.Forced.Route =
        C.path == DOTASM_GEMM_DIRECT ? Path::Direct : Path::Packed;
  if (C.kernel)
    R.Opts.Forced.Code = findKernel(C.kernel);
  if (C.kernel && !R.Opts.Forced.Code)
    return invalid("kernel is ", quote(C.kernel), "; it must be one of ",
                   multiplyingKernelNames(R.Size.Elements));
  return R;
}

Result<Request> Request::of(const dotasm_gemm_call_ex &C) {
  if (Status Bad = checkSize(C); !Bad.ok())
    return Bad;
  if (Status Bad =
          checkConstants({{"out_type", C.out_type, DOTASM_GEMM_OUT_BF16},
                          {"activation", C.activation, DOTASM_GEMM_SILU},
                          {"pointer_alignment", C.pointer_alignment, INT_MAX}});
      !Bad.ok())
    return Bad;
  Result<Request> R = of(C.base);
  if (!R.ok())
    return R;

  Problem &P = R->Size;
  P.ConjugateA = C.conjugate_a;
  P.ConjugateB = C.conjugate_b;
  if (C.out_type != DOTASM_GEMM_OUT_DEFAULT)
    P.Output =
        C.out_type == DOTASM_GEMM_OUT_F16 ? ResultType::F16 : ResultType::BF16;
  P.HasBias = C.has_bias;
  P.Function = Activation(C.activation);

  Operands &Args = R->Args;
  Args.A.Pointers = C.a_pointers;
  Args.B.Pointers = C.b_pointers;
  Args.C.Pointers = C.c_pointers;
  Args.AlphaImag = C.alpha_imag;
  Args.BetaImag = C.beta_imag;
  Args.Bias = C.bias;
  Args.PointerAlignment = C.pointer_alignment;
  return R;
}

} // namespace dotasm::gemm
