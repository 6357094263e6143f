#include "LaunchRequest.h"

#include "Request.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace dotasm::capi {

using driver::Argument;

static Expected<Argument> readValue(const dotasm_argument &Given) {
  constexpr size_t MaxBytes = 1 << 20, MaxNumberBytes = 8;
  if (!Given.size || Given.size > MaxBytes)
    return createStringError("a value has from 1 to " + Twine(MaxBytes) +
                             " bytes");
  if (Given.alignment > MaxBytes || (Given.alignment & (Given.alignment - 1)))
    return createStringError("its alignment must be a power of two");
  bool IsInteger = Given.kind == DOTASM_ARG_INTEGER,
       IsFloat = Given.kind == DOTASM_ARG_FLOAT;
  const auto *Bytes = static_cast<const uint8_t *>(Given.data);
  size_t Natural =
      std::min(size_t(1) << countr_zero(Given.size), MaxNumberBytes);
  return Argument{.Text = utostr(Given.size) + "-byte " +
                          (IsInteger ? "integer"
                           : IsFloat ? "float"
                                     : "value"),
                  .Kind = IsInteger ? Argument::Integer
                          : IsFloat ? Argument::Float
                                    : Argument::Bits,
                  .Value = {Bytes, Bytes + Given.size},
                  .Alignment =
                      unsigned(Given.alignment ? Given.alignment : Natural)};
}

static Expected<Argument> readArgument(const dotasm_argument &Given) {
  // C lets an enum hold any number, and C++ does not.
  auto Kind = bit_cast<unsigned>(Given.kind);
  if (Kind > DOTASM_ARG_BYTES)
    return createStringError("there is no kind " + Twine(Kind));
  if (Kind == DOTASM_ARG_ZEROS || Kind == DOTASM_ARG_LDS)
    return Argument::parse((Kind == DOTASM_ARG_LDS ? "lds:" : "zero:") +
                           utostr(Given.size));
  if (!Given.data && Given.size)
    return createStringError("its data is null");
  if (Kind != DOTASM_ARG_BUFFER && Kind != DOTASM_ARG_INPUT)
    return readValue(Given);
  constexpr uint64_t MaxBytes = uint64_t(1) << 40;
  if (Given.size > MaxBytes)
    return createStringError("a buffer has at most " + Twine(MaxBytes) +
                             " bytes");
  Argument Buffer = Argument::buffer(
      {static_cast<uint8_t *>(const_cast<void *>(Given.data)), Given.size},
      utostr(Given.size) + "-byte buffer");
  Buffer.IsWritable = Kind == DOTASM_ARG_BUFFER;
  return Buffer;
}

static Error readArguments(const dotasm_launch &Given,
                           std::vector<Argument> &To) {
  if (!Given.arguments && Given.num_arguments)
    return createStringError("`arguments` is null");
  for (size_t I = 0; I < Given.num_arguments; ++I)
    if (Error E = readArgument(Given.arguments[I]).moveInto(To.emplace_back()))
      return createStringError("argument " + Twine(I + 1) + ": " +
                               toString(std::move(E)));
  return Error::success();
}

static Error readExtent(ArrayRef<uint32_t> Given, StringRef Name,
                        emu::Extent &To) {
  ArrayRef<uint32_t> Sizes = Given.take_while([](uint32_t N) { return N; });
  if (Sizes.size() + count(Given, 0) < Given.size())
    return createStringError("the " + Name + " has a size after a 0");
  copy(Sizes, To.begin());
  return Error::success();
}

template <class T>
static Error parseEach(const char *const *Texts, size_t Count, StringRef Name,
                       std::vector<T> &To) {
  for (size_t I = 0; I < Count; ++I) {
    if (!Texts || !Texts[I])
      return createStringError(Name + " " + Twine(I) + " is null");
    if (Error E = T::parse(Texts[I]).moveInto(To.emplace_back()))
      return createStringError(Name + " '" + Texts[I] +
                               "': " + toString(std::move(E)));
  }
  return Error::success();
}

static Error readDebugging(LaunchRequest &Read) {
  const dotasm_launch &Given = Read.Given;
  emu::Launch &To = Read.Launch;
  To.TracesInstructions =
      Read.has(DOTASM_LAUNCH_TRACE) || Given.num_trace_lines;
  copy(Given.trace_workgroup, To.Traced.Workgroup.begin());
  To.Traced.Wave = Given.trace_wave;
  if (!Given.who_wrote && Given.num_who_wrote)
    return createStringError("`who_wrote` is null");
  for (const dotasm_byte &Byte : ArrayRef(Given.who_wrote, Given.num_who_wrote))
    if (Byte.argument >= Read.Arguments.size() ||
        Read.Arguments[Byte.argument].Kind != Argument::Buffer ||
        Byte.offset >= Given.arguments[Byte.argument].size)
      return createStringError(
          "who_wrote: the argument at index " + Twine(Byte.argument) +
          " is no buffer with a byte " + Twine(Byte.offset));
  if (Error E = parseEach(Given.trace_lines, Given.num_trace_lines,
                          "trace_lines", To.TracedLines))
    return E;
  return parseEach(Given.watches, Given.num_watches, "watch", To.Watches);
}

Expected<LaunchRequest> LaunchRequest::read(const dotasm_launch *Sized) {
  if (!Sized)
    return createStringError("the launch is null");
  LaunchRequest Read;
  if (Error E = readSized(*Sized, Read.Given, &dotasm_launch::baseline,
                          "dotasm_launch"))
    return E;
  const dotasm_launch &Given = Read.Given;
  emu::Launch &To = Read.Launch;
  if (Given.flags >= 2 * DOTASM_LAUNCH_TIMELINE)
    return createStringError("unknown bits in the launch's flags 0x" +
                             utohexstr(Given.flags));
  if (!Given.grid[0])
    return createStringError("the launch has no grid");
  To.DynamicLdsBytes = Given.dynamic_lds;
  To.RequireAlignedLds = Read.has(DOTASM_LAUNCH_ALIGNED_LDS);
  To.Threads = Given.threads;
  if (Given.max_steps)
    To.MaxSteps = Given.max_steps;
  if (Error E = readExtent(Given.grid, "grid", To.Grid))
    return E;
  if (Error E = readExtent(Given.block, "block", To.Block))
    return E;
  if (!StringRef(Given.allow).empty())
    if (Error E = emu::parseAllowances(Given.allow, To.Allowed))
      return E;
  if (Error E = readArguments(Given, Read.Arguments))
    return E;
  if (Error E = readDebugging(Read))
    return E;
  return Read;
}

} // namespace dotasm::capi
