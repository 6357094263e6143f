#include "RunArguments.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using dotasm::codeobject::Argument;
using dotasm::codeobject::Field;

namespace dotasm::cli {

static constexpr unsigned PointerBytes = 8, LdsPointerBytes = 4;

void RunArgument::setAddress(uint64_t Address) {
  for (auto [Index, Byte] : enumerate(Value))
    Byte = Address >> 8 * Index;
}

/// A count of bytes, or a type and a shape.
static Expected<emu::NpyLayout> parseSize(StringRef Text) {
  if (!Text.empty() && isAlpha(Text.front()) && Text.contains('['))
    return emu::NpyLayout::parse(Text);
  uint64_t Bytes = 0;
  if (Text.getAsInteger(Text.starts_with("0x") ? 0 : 10, Bytes))
    return createStringError(
        "expected a count of bytes or a shape such as f32[64,64], not '" +
        Text + "'");
  return emu::NpyLayout{.Shape = {Bytes}};
}

static Expected<uint64_t> parseInteger(StringRef Text, bool IsSigned,
                                       unsigned Bits) {
  StringRef Digits = Text;
  bool Negative = Digits.consume_front("-");
  bool IsPattern = Digits.consume_front_insensitive("0x");
  uint64_t Max = maxUIntN(Bits - IsSigned), Lowest = IsSigned ? Max + 1 : 0;
  uint64_t Limit = Negative ? Lowest : IsPattern ? maxUIntN(Bits) : Max;
  uint64_t Magnitude = 0;
  if (Digits.getAsInteger(IsPattern ? 16 : 10, Magnitude) || Magnitude > Limit)
    return createStringError("expected an integer from " +
                             Twine(int64_t(-Lowest)) + " to " + Twine(Max) +
                             ", not '" + Text + "'");
  return Negative ? -Magnitude : Magnitude;
}

static Expected<uint64_t> parseFloat(StringRef Text, StringRef Type) {
  APFloat Value(Type == "f16"    ? APFloat::IEEEhalf()
                : Type == "bf16" ? APFloat::BFloat()
                : Type == "f32"  ? APFloat::IEEEsingle()
                                 : APFloat::IEEEdouble());
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Text, APFloat::rmNearestTiesToEven));
  if (!Status)
    return createStringError("expected a number, not '" + Text + "'");
  if (*Status & APFloat::opOverflow)
    return createStringError(Text + " is too large for " + Type);
  return Value.bitcastToAPInt().getZExtValue();
}

/// Several numbers make a vector or a struct.
static Error parseNumbers(StringRef Type, StringRef List, RunArgument &Into) {
  unsigned Bits = 0;
  Type.drop_while(isAlpha).getAsInteger(10, Bits);
  bool IsFloat = Type.contains('f');
  Into.Alignment = Bits / 8;
  Into.Kind = IsFloat                          ? RunArgument::Float
              : List.contains_insensitive("x") ? RunArgument::Bits
                                               : RunArgument::Integer;
  SmallVector<StringRef> Numbers;
  List.split(Numbers, ',');
  for (StringRef Text : Numbers) {
    Expected<uint64_t> Number =
        IsFloat ? parseFloat(Text, Type)
                : parseInteger(Text, Type.front() == 'i', Bits);
    if (!Number)
      return Number.takeError();
    for (unsigned At = 0; At < Bits; At += 8)
      Into.Value.push_back(*Number >> At);
  }
  return Error::success();
}

static Error parseBuffer(StringRef Kind, StringRef Rest, RunArgument &Into) {
  Into.Value.resize(Into.Alignment = PointerBytes);
  if (Kind == "in") {
    Into.Input = Rest;
    return Rest.empty() ? createStringError("expected in:FILE")
                        : Error::success();
  }
  if (Kind == "zero")
    return parseSize(Rest).moveInto(Into.Layout);
  auto [File, Last] = Rest.rsplit(':');
  if (File.empty() || Last.empty())
    return createStringError(
        Kind == "out" ? "expected out:FILE:BYTES or out:FILE:TYPE[SHAPE]"
                      : "expected inout:FILE:RESULT");
  if (Kind == "out") {
    Into.Output = File;
    return parseSize(Last).moveInto(Into.Layout);
  }
  Into.Input = File;
  Into.Output = Last;
  return Error::success();
}

static Error parseInto(StringRef Text, RunArgument &Into) {
  auto [Kind, Rest] = Text.split(':');
  if (is_contained({"in", "out", "inout", "zero"}, Kind))
    return parseBuffer(Kind, Rest, Into);
  if (is_contained({"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f16",
                    "bf16", "f32", "f64"},
                   Kind))
    return parseNumbers(Kind, Rest, Into);
  if (Kind == "lds") {
    Into.Kind = RunArgument::Lds;
    Into.Value.resize(Into.Alignment = LdsPointerBytes);
    return parseSize(Rest).moveInto(Into.Layout);
  }
  if (Kind != "bytes")
    return createStringError(
        "expected in:FILE, out:FILE:BYTES, inout:FILE:RESULT, zero:BYTES, "
        "lds:BYTES, bytes:HEX or a number such as u32:7, i64:-1 or f32:0.5");
  std::string Bytes;
  if (Rest.empty() || Rest.size() % 2 || !tryGetFromHex(Rest, Bytes))
    return createStringError("expected pairs of hexadecimal digits");
  Into.Kind = RunArgument::Bits;
  Into.Value.assign(Bytes.begin(), Bytes.end());
  return Error::success();
}

Expected<RunArgument> RunArgument::parse(StringRef Text) {
  RunArgument Result;
  Result.Text = Text;
  if (Error E = parseInto(Text, Result))
    return createStringError("'" + Text + "': " + toString(std::move(E)));
  return Result;
}

/// Bits where the metadata does not say what kind of number it is.
static RunArgument::Kinds kindOf(const Argument &A) {
  if (A.ValueKind == "global_buffer")
    return RunArgument::Buffer;
  if (A.ValueKind == "dynamic_shared_pointer")
    return RunArgument::Lds;
  StringRef Type = StringRef(A.TypeName).rtrim("0123456789");
  if (is_contained({"f", "bf", "half", "float", "double"}, Type))
    return RunArgument::Float;
  if (is_contained({"i", "u", "char", "uchar", "short", "ushort", "int", "uint",
                    "long", "ulong"},
                   Type))
    return RunArgument::Integer;
  return RunArgument::Bits;
}

static std::string describe(const Argument &A) {
  std::string Bytes = utostr(A.Size) + "-byte ";
  switch (kindOf(A)) {
  case RunArgument::Buffer:
    return "buffer";
  case RunArgument::Lds:
    return "LDS pointer";
  case RunArgument::Integer:
    return Bytes + "integer";
  case RunArgument::Float:
    return Bytes + "float";
  default:
    return Bytes + "value";
  }
}

static bool fits(const RunArgument &Given, const Argument &Wanted) {
  RunArgument::Kinds Kind = kindOf(Wanted);
  if (Given.Value.size() != Wanted.Size)
    return false;
  if (Given.Kind == Kind)
    return true;
  if (Given.Kind == RunArgument::Buffer || Given.Kind == RunArgument::Lds)
    return false;
  // The only number that is any use as a pointer is null.
  if (Kind == RunArgument::Buffer || Kind == RunArgument::Lds)
    return Given.Kind != RunArgument::Float &&
           size_t(count(Given.Value, 0)) == Wanted.Size;
  return Given.Kind == RunArgument::Bits || Kind == RunArgument::Bits;
}

static Error mismatch(const Twine &What, StringRef Kernel,
                      ArrayRef<Argument> Wanted) {
  std::string Text = (What + "\n  signature: " + Kernel + "(").str();
  ListSeparator Comma;
  for (const Argument &A : Wanted)
    Text += StringRef(Comma).str() + A.Name + (A.Name.empty() ? "" : ": ") +
            describe(A);
  return createStringError(Text + ")");
}

static Error placeByMetadata(StringRef Kernel, ArrayRef<Argument> Wanted,
                             MutableArrayRef<RunArgument> Arguments) {
  constexpr uint64_t MaxOffset = 1 << 20;
  if (Wanted.size() != Arguments.size())
    return mismatch("kernel '" + Kernel + "' takes " + Twine(Wanted.size()) +
                        (Wanted.size() == 1 ? " argument" : " arguments") +
                        ", but --arg gives " + Twine(Arguments.size()),
                    Kernel, Wanted);
  for (auto [Given, Place] : zip(Arguments, Wanted)) {
    if (!Place.Name.empty())
      Given.Name += " '" + Place.Name + "'";
    if (!fits(Given, Place))
      return mismatch("'" + Given.Text + "' does not fit " + Given.Name + " (" +
                          describe(Place) + ")",
                      Kernel, Wanted);
    if (Place.Offset > MaxOffset)
      return createStringError("the metadata puts " + Given.Name +
                               " at offset " + Twine(Place.Offset) +
                               "; the limit is " + Twine(MaxOffset));
    Given.Offset = Place.Offset;
  }
  return Error::success();
}

/// A size of 0 is one that the source left out.
static Error placeInOrder(const codeobject::Kernel &Kernel,
                          MutableArrayRef<RunArgument> Arguments) {
  uint64_t End = 0, Size = Kernel.Descriptor.get(Field::KernargSize);
  for (RunArgument &A : Arguments) {
    A.Offset = alignTo(End, A.Alignment);
    End = A.Offset + A.Value.size();
  }
  if (Size && End > Size)
    return createStringError("kernel '" + Kernel.Name + "' takes " +
                             Twine(Size) + " bytes of arguments, but --arg " +
                             "gives " + Twine(End));
  return Error::success();
}

static Expected<uint32_t> placeInLds(uint64_t FixedBytes,
                                     MutableArrayRef<RunArgument> Arguments) {
  constexpr uint64_t Alignment = 16, MaxBytes = 64 << 10;
  uint64_t End = FixedBytes;
  for (RunArgument &A : Arguments) {
    if (A.Kind != RunArgument::Lds)
      continue;
    End = alignTo(End, Alignment);
    A.setAddress(End);
    End = SaturatingAdd(End, A.Layout.bytes());
    if (End > MaxBytes)
      return createStringError("'" + A.Text + "' takes the workgroup to " +
                               Twine(End) + " bytes of LDS; the limit is " +
                               Twine(MaxBytes));
  }
  return End - FixedBytes;
}

Expected<uint32_t> placeArguments(const codeobject::Kernel &Kernel,
                                  MutableArrayRef<RunArgument> Arguments) {
  for (auto [Index, A] : enumerate(Arguments))
    A.Name = "argument " + utostr(Index + 1);
  // Metadata may give the size of the arguments without listing them.
  const auto &Meta = Kernel.Meta;
  bool IsListed =
      Meta && (!Meta->Arguments.empty() || !Meta->KernargSegmentSize);
  std::vector<Argument> Wanted;
  if (IsListed)
    copy_if(Meta->Arguments, std::back_inserter(Wanted),
            [](const Argument &A) { return !A.isHidden(); });
  if (Error E = IsListed ? placeByMetadata(Kernel.Name, Wanted, Arguments)
                         : placeInOrder(Kernel, Arguments))
    return E;
  return placeInLds(Kernel.Descriptor.get(Field::GroupSegmentFixedSize),
                    Arguments);
}

std::vector<uint8_t> packArguments(ArrayRef<RunArgument> Arguments) {
  std::vector<uint8_t> Bytes;
  for (const RunArgument &A : Arguments) {
    Bytes.resize(std::max<size_t>(Bytes.size(), A.Offset + A.Value.size()));
    copy(A.Value, Bytes.begin() + A.Offset);
  }
  return Bytes;
}

} // namespace dotasm::cli
