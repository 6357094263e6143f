#include "MatrixFile.h"

#include "dotasm/IO/Files.h"
#include "dotasm/IO/Npy.h"

#include "llvm/ADT/StringExtras.h"

namespace dotasm::gemm {
namespace {

using llvm::Twine;

/// So much more is read, to tell the size of a wrong file.
constexpr size_t Slack = 1 << 30;

Status badFile(const std::string &Path, const Twine &Problem) {
  return {ErrorCode::Unsupported, ("'" + Path + "' " + Problem).str()};
}

std::string_view typeName(const Problem &P, Role Which) {
  Type T = P.Elements;
  if (Which == Role::C)
    return name(P.outputType());
  if (T == Type::U8I8)
    return Which == Role::A ? "u8" : "i8";
  return isQuantised(T) && Which == Role::A ? "f32" : name(T);
}

/// Whether NumPy lacks the type, and holds its bits in unsigned integers.
bool isOpaque(std::string_view Type, const Storage &S) {
  return Type[0] == 'b' || Type == "fp8" || S.Bits == 4 || S.BlockLength > 1;
}

/// How NumPy would hold one matrix. Nibbles and blocks are rows of bytes.
io::NpyLayout layoutOf(const Problem &P, Role Which, const Storage &S) {
  std::string_view Type = typeName(P, Which);
  io::NpyLayout Npy;
  Npy.Kind = isOpaque(Type, S) ? 'u' : Type[0];
  Npy.ElementSize = S.BlockLength > 1 ? 1 : (S.Bits + 7) / 8;
  Npy.Shape = {uint64_t(S.Lines), S.bytesOf(S.Length) / Npy.ElementSize};
  return Npy;
}

std::string describe(const io::NpyLayout &Npy) {
  std::string Text = Npy.Kind + std::to_string(8 * Npy.ElementSize) + "[";
  llvm::ListSeparator Comma(",");
  for (uint64_t Extent : Npy.Shape)
    Text += llvm::StringRef(Comma).str() + std::to_string(Extent);
  return Text + "]";
}

/// In Fortran order, whole matrices follow one another only if the batch is the
/// last axis. NumPy's habit is to put it first.
std::string doubtBatchAxis(const io::NpyLayout &Found,
                           const io::NpyLayout &Matrix) {
  llvm::ArrayRef<uint64_t> Shape = Found.Shape;
  if (Shape.size() <= 2 || !Shape.take_back(2).equals(Matrix.Shape))
    return {};
  std::string Cure = "save numpy.asfortranarray(numpy.moveaxis(a, 0, -1))";
  if (!Shape.take_front(2).equals(Matrix.Shape))
    return "holds " + describe(Found) +
           ", but with --layout col the batch is the last axis; " + Cure;
  // With one row, one column or one matrix, it may make no difference.
  if (Shape[0] * Shape[1] == 1 ||
      llvm::all_of(Shape.drop_front(2), [](uint64_t N) { return N == 1; }))
    return {};
  return "holds " + describe(Found) +
         ", whose batch could be the first axis or the last; if it is the "
         "first, " +
         Cure + "[..., None], and if the last, a[..., None]";
}

/// The bytes of an array of the right type, whose last two extents in memory
/// are those of the stored matrix.
Result<std::string> npyElements(const std::string &Path, llvm::StringRef File,
                                const Problem &P, Role Which,
                                const Storage &S) {
  llvm::Expected<io::NpyArray> Array =
      io::readNpy(llvm::arrayRefFromStringRef(File));
  if (!Array)
    return badFile(Path, "cannot be read: " + toString(Array.takeError()));
  io::NpyLayout Wanted = layoutOf(P, Which, S);
  const io::NpyLayout &Found = Array->Layout;
  bool IsColumnMajor = P.Order == Layout::ColumnMajor;

  std::vector<uint64_t> Shape = Found.Shape;
  // With one row or column the two orders are the same, and NumPy says C.
  bool HasOrder = llvm::count_if(Shape, [](uint64_t N) { return N > 1; }) > 1;
  if (HasOrder && Found.FortranOrder != IsColumnMajor)
    return badFile(Path,
                   Found.FortranOrder
                       ? "is in Fortran order; give --layout col, or save "
                         "numpy.ascontiguousarray of it"
                       : "is in C order; leave out --layout col, or save "
                         "numpy.asfortranarray of it");
  if (IsColumnMajor) {
    std::swap(Wanted.Shape[0], Wanted.Shape[1]);
    if (std::string Why = doubtBatchAxis(Found, Wanted);
        HasOrder && !Why.empty())
      return badFile(Path, Why);
    Shape.resize(std::min<size_t>(Shape.size(), 2));
  } else if (Shape.size() > 2) {
    Shape.erase(Shape.begin(), Shape.end() - 2);
  }
  bool KindFits = Found.Kind == Wanted.Kind ||
                  (isOpaque(typeName(P, Which), S) && Found.Kind != 'f');
  if (!KindFits || Found.ElementSize != Wanted.ElementSize ||
      (Shape.size() == 2 && Shape != Wanted.Shape))
    return badFile(Path, "holds " + describe(Found) + ", but this call takes " +
                             describe(Wanted));
  return llvm::toStringRef(Array->Elements).str();
}

} // namespace

Status readMatrix(const std::string &Path, const Problem &P, Role Which,
                  HostMatrix &Into) {
  Storage &S = Into.Shape;
  uint64_t One = S.Lines * S.bytesOf(S.Ld), All = One * S.Count;
  std::string File;
  if (io::Failure Failed = io::readFile(Path, File, All + Slack))
    return {ErrorCode::Unsupported, *Failed};
  if (io::isNumpyFile(Path, llvm::arrayRefFromStringRef(File))) {
    Result<std::string> Elements = npyElements(Path, File, P, Which, S);
    if (!Elements.ok())
      return Elements.status();
    File = std::move(*Elements);
  }

  bool MayShare = Which != Role::C && S.Count > 1;
  if (MayShare && File.size() == One)
    S.Stride = 0;
  else if (File.size() != All)
    return badFile(Path,
                   "has " + Twine(File.size()) + " bytes, but " +
                       Twine("ABC"[size_t(Which)]) + " takes " + Twine(All) +
                       ": " + Twine(S.Count) + " x " + Twine(S.Lines) +
                       (P.Order == Layout::RowMajor ? " rows" : " columns") +
                       " of " + Twine(S.bytesOf(S.Ld)) + " bytes");
  Into.Bytes.assign(File.begin(), File.end());
  return {};
}

Status readBias(const std::string &Path, const Problem &P,
                std::vector<uint8_t> &Into) {
  std::string_view Type = name(resultType(P.Elements));
  io::NpyLayout Wanted = {Type[0], resultBytes(P.Elements), {uint64_t(P.N)}};
  std::string File;
  if (io::Failure Failed = io::readFile(Path, File, Wanted.bytes() + Slack))
    return {ErrorCode::Unsupported, "--bias: " + *Failed};
  llvm::ArrayRef<uint8_t> Bytes = llvm::arrayRefFromStringRef(File);
  if (io::isNumpyFile(Path, Bytes)) {
    llvm::Expected<io::NpyArray> Array = io::readNpy(Bytes);
    if (!Array)
      return badFile(Path, "cannot be read as the bias: " +
                               toString(Array.takeError()));
    const io::NpyLayout &Found = Array->Layout;
    if (Found.Kind != Wanted.Kind || Found.ElementSize != Wanted.ElementSize ||
        Found.bytes() != Wanted.bytes())
      return badFile(Path, "holds " + describe(Found) + ", but the bias is " +
                               describe(Wanted));
    Bytes = Array->Elements;
  }
  if (Bytes.size() != Wanted.bytes())
    return badFile(Path, "has " + Twine(Bytes.size()) +
                             " bytes, but the bias takes " +
                             Twine(Wanted.bytes()) + ": one " + Type +
                             " for each of " + Twine(P.N) + " columns");
  Into.assign(Bytes.begin(), Bytes.end());
  return {};
}

std::string encodeResult(const std::string &Path, const Problem &P,
                         const Storage &Shape, std::span<const uint8_t> Bytes) {
  std::string File;
  if (io::hasNpyExtension(Path)) {
    io::NpyLayout Npy = layoutOf(P, Role::C, Shape);
    if (P.Batch != 1)
      Npy.Shape.insert(Npy.Shape.begin(), P.Batch);
    Npy.FortranOrder = P.Order == Layout::ColumnMajor;
    if (Npy.FortranOrder)
      std::ranges::reverse(Npy.Shape);
    File = Npy.header();
  }
  return File.append(Bytes.begin(), Bytes.end());
}

} // namespace dotasm::gemm
