#include "dotasm/Gemm/Problem.h"

#include "Runtime/Text.h"

namespace dotasm::gemm {
namespace {

/// More than any address space holds, and few enough that the kernels' steps
/// stay below 2^56.
constexpr int64_t MaxElements = int64_t(1) << 52;

Status checkRange(std::string_view Name, int64_t Value, int64_t Max) {
  if (Value < 0 || Value > Max)
    return invalid(Name, " is ", Value, "; it must be from 0 to ", Max);
  return {};
}

Status checkDistance(std::string_view Name, int64_t Value, const Storage &S) {
  if (S.Bits == 4 && Value > 0 && Value % 2)
    return invalid(Name, " is ", Value,
                   "; with a 4-bit type it must be even, so that each stored "
                   "row starts on a byte");
  if (Value & (S.BlockLength - 1))
    return invalid(Name, " is ", Value,
                   "; it counts elements, and must be a "
                   "whole number of blocks of ",
                   S.BlockLength);
  return checkRange(Name, Value, MaxElements);
}

Status checkBlocks(const Problem &P) {
  std::string_view Name = name(P.Elements);
  if (unsigned Length = blockOfB(P.Elements).Length; P.K % Length)
    return invalid("k is ", P.K, "; with type ", Name,
                   " it must be a whole number of blocks of ", Length);
  if (P.Ops != Trans::NT)
    return invalid("trans is ", name(P.Ops), "; with type ", Name,
                   " it must be NT, so that A and B both run along k");
  if (P.Order != Layout::RowMajor)
    return invalid("layout is column-major; with type ", Name,
                   " it must be row-major");
  return {};
}

Status checkEpilogue(const Problem &P) {
  Type T = P.Elements;
  ResultType Sum = resultType(T), Output = P.outputType();
  bool MayNarrow = Sum == ResultType::F32;
  if (Output != Sum && !(MayNarrow && resultBytes(Output) == 2))
    return invalid("out_type is ", name(Output), "; with type ", name(T),
                   " it must be ", name(Sum), MayNarrow ? ", f16 or bf16" : "");
  if (P.Function != Activation::None && isComplex(T))
    return invalid("activation is ", name(P.Function), "; type ", name(T),
                   " has none");
  if (P.Function > Activation::Relu && !isFloat(T))
    return invalid("activation is ", name(P.Function), "; with type ", name(T),
                   " it must be relu or none");
  return {};
}

/// From the first element of one matrix to its last.
__int128 span(const Storage &S) {
  return S.Lines && S.Length ? __int128(S.Lines - 1) * S.Ld + S.Length : 0;
}

/// Whether matrices of the batch lie one after another, or side by side.
bool areApart(const Storage &S) {
  return S.Count <= 1 || S.Stride >= span(S) ||
         (S.Stride >= S.Length &&
          __int128(S.Count - 1) * S.Stride + S.Length <= S.Ld);
}

} // namespace

std::string_view name(Trans T) {
  constexpr std::string_view Names[] = {"NN", "NT", "TN", "TT"};
  return Names[size_t(T)];
}

std::string_view name(ResultType T) {
  constexpr std::string_view Names[] = {"f32", "f64",  "u32", "i32",
                                        "f16", "bf16", "c32", "c64"};
  return Names[size_t(T)];
}

std::string_view name(Activation F) {
  constexpr std::string_view Names[] = {"none", "relu", "gelu", "silu"};
  return Names[size_t(F)];
}

std::string transName(const Problem &P) {
  std::string Name(name(P.Ops));
  if (P.ConjugateA && transposesA(P.Ops))
    Name[0] = 'C';
  if (P.ConjugateB && transposesB(P.Ops))
    Name[1] = 'C';
  return Name;
}

Status validate(const Problem &P) {
  const struct {
    std::string_view Name;
    int64_t Value, Max;
  } Limits[] = {
      {"type", int64_t(P.Elements), std::ssize(AllTypes) - 1},
      {"trans", int64_t(P.Ops), std::ssize(AllTrans) - 1},
      {"layout", int64_t(P.Order), int64_t(Layout::ColumnMajor)},
      {"m", P.M, MaxExtent},
      {"n", P.N, MaxExtent},
      {"k", P.K, MaxExtent},
      {"batch", P.Batch, MaxBatch},
      {"out_type", int64_t(P.Output.value_or(ResultType::F32)),
       std::ssize(AllResultTypes) - 1},
      {"activation", int64_t(P.Function), std::ssize(AllActivations) - 1}};
  for (const auto &[Name, Value, Max] : Limits)
    if (Value < 0 || Value > Max)
      return checkRange(Name, Value, Max);
  if (isQuantised(P.Elements))
    if (Status Bad = checkBlocks(P); !Bad.ok())
      return Bad;
  return P.hasEpilogue() ? checkEpilogue(P) : Status();
}

Problem asRowMajor(const Problem &P) {
  if (P.Order == Layout::RowMajor)
    return P;
  Problem Turned = P;
  Turned.Order = Layout::RowMajor;
  Turned.Ops = makeTrans(transposesB(P.Ops), transposesA(P.Ops));
  std::swap(Turned.M, Turned.N);
  std::swap(Turned.ConjugateA, Turned.ConjugateB);
  return Turned;
}

Result<Storage> Storage::of(const Problem &P, Role Which,
                            std::optional<int64_t> Ld,
                            std::optional<int64_t> Stride) {
  constexpr std::string_view LdNames[] = {"lda", "ldb", "ldc"};
  constexpr std::string_view StrideNames[] = {"stride_a", "stride_b",
                                              "stride_c"};
  std::string_view LdName = LdNames[size_t(Which)];
  std::string_view StrideName = StrideNames[size_t(Which)];

  bool Transposed = (Which == Role::A && transposesA(P.Ops)) ||
                    (Which == Role::B && transposesB(P.Ops));
  int64_t Rows = Which == Role::B ? P.K : P.M;
  int64_t Columns = Which == Role::A ? P.K : P.N;

  Storage S;
  S.LinesAreRows = (P.Order == Layout::RowMajor) != Transposed;
  S.Lines = S.LinesAreRows ? Rows : Columns;
  S.Length = S.LinesAreRows ? Columns : Rows;
  S.Count = P.Batch;
  Block Unit = Which == Role::A   ? Block{1, elementBits(P.Elements)}
               : Which == Role::B ? blockOfB(P.Elements)
                                  : Block{1, 8 * resultBytes(P.outputType())};
  S.Bits = Unit.Bits;
  S.BlockLength = Unit.Length;
  S.IsComplex = isComplex(P.Elements);

  S.Ld = Ld.value_or(S.Length + (S.Bits == 4 ? S.Length % 2 : 0));
  if (S.Ld < S.Length)
    return invalid(LdName, " is ", S.Ld, "; it must be at least ", S.Length,
                   ", the length of a stored ",
                   P.Order == Layout::RowMajor ? "row" : "column");
  if (Status Bad = checkDistance(LdName, S.Ld, S); !Bad.ok())
    return Bad;
  if (__int128(S.Lines) * S.Ld > MaxElements)
    return invalid(LdName, " is ", S.Ld, ", so ", S.Lines,
                   " such lines do not fit in memory");

  S.Stride = Stride.value_or(S.Lines * S.Ld);
  // As nothing steps by the stride of a single matrix, it may be odd.
  if (Status Bad = S.Count > 1 ? checkDistance(StrideName, S.Stride, S)
                               : checkRange(StrideName, S.Stride, MaxElements);
      !Bad.ok())
    return Bad;
  if (__int128(S.Count) * S.Stride > MaxElements)
    return invalid(StrideName, " is ", S.Stride, ", so a batch of ", S.Count,
                   " does not fit in memory");
  if (Which == Role::C && !areApart(S))
    return invalid(StrideName, " is ", S.Stride,
                   ", so the results of the batch overlap; make it at least ",
                   int64_t(span(S)));
  return S;
}

uint64_t Storage::bytes() const {
  if (!Count || !span(*this))
    return 0;
  return bytesOf(uint64_t((Count - 1) * Stride + span(*this)));
}

unsigned Storage::alignment() const {
  // A block is aligned as the f16 in it, and a complex number as its parts.
  return BlockLength > 1 ? 2 : std::max(Bits / 8, 1U) >> IsComplex;
}

} // namespace dotasm::gemm
