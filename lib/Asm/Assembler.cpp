#include "dotasm/Asm/Assembler.h"

#include "Assembly.h"

#include "dotasm/Support/Failures.h"
#include "dotasm/Support/Threads.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace dotasm::assembler {

static Result failure(StringRef File, const Twine &Message) {
  Result Failed;
  Failed.Diagnostics.push_back({Severity::Error, {File.str()}, Message.str()});
  return Failed;
}

static Result run(StringRef Name, std::unique_ptr<MemoryBuffer> Source,
                  const Options &Opts) {
  Result Out;
  auto Run = [&] {
    Out = std::make_unique<Assembly>(Opts)->run(Name, std::move(Source));
  };
  // Expressions are read and evaluated by recursion.
  constexpr size_t StackPerLevel = 2048, StackForTheRest = 1 << 20;
  uint64_t Depth = Opts.Limit.ExpressionDepth;
  if (Depth > Limits::MaxExpressionDepth)
    return failure(Name, "the expression depth cannot be raised above " +
                             Twine(Limits::MaxExpressionDepth));
  if (std::error_code Failed =
          runWithStack(Depth * StackPerLevel + StackForTheRest, Run))
    return failure(Name, "cannot start a thread with enough stack: " +
                             Failed.message());
  return Out;
}

Result assemble(StringRef Source, StringRef Name, const Options &Opts) {
  if (Source.size() > SourceFile::MaxSize)
    return failure(Name, "the source is larger than the limit of " +
                             Twine(SourceFile::MaxSize) + " bytes");
  return run(Name, allocated(MemoryBuffer::getMemBufferCopy(Source)), Opts);
}

Result assembleFile(StringRef Path, const Options &Opts) {
  StringRef Name = Path == "-" ? "<stdin>" : Path;
  auto Source = readWholeFile(Path, SourceFile::MaxSize);
  if (!Source)
    return failure("", "cannot read '" + Name +
                           "': " + toString(Source.takeError()));
  return run(Name, std::move(*Source), Opts);
}

bool AutoKinds::apply(StringRef Word) {
  if (Word == "all" || Word == "none") {
    Waits = Hazards = Delays = Branches = Word == "all";
    return true;
  }
  bool *Kind = StringSwitch<bool *>(Word)
                   .Case("waits", &Waits)
                   .Case("hazards", &Hazards)
                   .Case("delays", &Delays)
                   .Case("branches", &Branches)
                   .Default(nullptr);
  if (Kind)
    *Kind = true;
  return Kind;
}

ArrayRef<StringLiteral> warningClasses() {
  static constexpr StringLiteral Classes[] = {
      "directive",       "op-sel",      "wait-count",   "ignored-modifier",
      "inexact-literal", "lost-result", "preprocessor", "nonstandard"};
  return Classes;
}

} // namespace dotasm::assembler
