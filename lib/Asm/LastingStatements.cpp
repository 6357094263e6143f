// The statement loop in lasting texts, where it runs known lines.

#include "StatementLoop.h"

using namespace llvm;

namespace dotasm::assembler {

/// Takes Line, which is Scanned, and the instructions that followed it before.
template <typename AnyBatch>
[[gnu::always_inline]] inline void
StatementLoop::knownInstructions(AnyBatch Batch, KnownLine *Line,
                                 ScannedInstruction &Scanned) {
  InputStack::Frame &Text = Input.top();
  for (;;) {
    const char *End = Line->AsInstruction.End;
    Work.spend(Budget::instruction(End - Line->Name.data()) +
               Budget::Operator * Line->AsInstruction.Numbers.size());
    Target.countRegisters(Scanned);
    Batch.add(Scanned, InputStack::placeIn(Text, Line->Name));
    Text.At = Cursor(End);
    Text.At.nextLine();

    Line = Lines.guess(Text.At.Ptr);
    if (!Line || !Line->AsInstruction.End || Line->Known->AsMacro ||
        Batch.isFull() || !refill(*Line, Scanned))
      break;
    Work.spend(Lines.at(Text.At.Ptr).Price);
  }
  Batch.finish();
}

[[gnu::always_inline]] inline bool
StatementLoop::refill(KnownLine &Line, ScannedInstruction &Scanned) {
  return Instructions.refill(Line.Name, Input.top(), Target.current(),
                             Line.AsInstruction, Scanned) &&
         CodeBatch::takes(Scanned);
}

/// False if it has taken nothing.
[[gnu::always_inline]] inline bool
StatementLoop::knownInstruction(KnownLine &Line) {
  ScannedInstruction Scanned;
  if (!Target.current().Cpu || !refill(Line, Scanned))
    return false;
  if (Code.takesBatch()) {
    knownInstructions(Code.startBatch(), &Line, Scanned);
    return true;
  }
  std::optional<OpenBatch> Batch = Code.startOpenBatch();
  if (Batch)
    knownInstructions(*Batch, &Line, Scanned);
  return Batch.has_value();
}

/// False if it has only moved to the next statement.
[[gnu::always_inline]] inline bool StatementLoop::knownLine(Cursor &At) {
  KnownLine *Line = &Lines.at(At.Ptr);
  if (Conditions.isSkipping()) {
    if (!Line->Skip)
      Line->Skip = &Lines.at(findConditional(At).Name.begin());
    Line = Line->Skip;
    Lines.resumeAt(*Line);
  }
  Work.spend(Line->Price);
  At.Ptr = Line->Name.data();
  const Meaning *Known = Line->Known;
  if (Work.isSpent())
    return false;
  if (!*At.Ptr) {
    endOfText();
    return true;
  }
  if (!Known || (Conditions.isSkipping() && !Known->IsConditional))
    return false;

  if (Expander.isCalledBy(*Known)) {
    At.Ptr = Line->Arguments;
    Expander.call(*Known, Line->Name, At, &Line->AsCall);
  } else if (Known->AsDirective) {
    At.Ptr = Line->Arguments;
    if (Known->IsConditional)
      conditional(*Known, Line->Name, At);
    else
      directive(*Known, Line->Name, At);
  } else {
    return Line->Name.front() != '.' && knownInstruction(*Line);
  }
  At.nextLine();
  return true;
}

bool StatementLoop::knownLines() {
  while (Input.depth() && Input.top().IsLasting && !Report.hasStopped())
    if (!knownLine(Input.top().At))
      return false;
  return true;
}

} // namespace dotasm::assembler
