// Paths that go astray, and code that the checker cannot follow.

#include "Checks.h"

#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

static std::string describeData(const Code &Steps, uint64_t Address) {
  const CodeSection &Home = Steps.section();
  return hex(support::endian::read32le(&Home.Bytes[Address - Home.Address])) +
         ", which begins no instruction of " + Steps.target().Cpu->Name.str();
}

static void report(const Code &Steps, const Irregularity &What, Reporter &Out) {
  auto Fault = [&](const Twine &Message, ArrayRef<SiteNote> Notes = {}) {
    Out.inCode(Class::ControlFlow, What.Address, Message, Notes);
  };
  auto Remark = [&](const Twine &Message) {
    Out.inCode(Class::Unchecked, What.Address, Message);
  };
  StringRef OffEnd = " runs off the end of the code; end it with 's_endpgm'";
  switch (What.Kind) {
  case Irregularity::EntryRunsOffEnd:
    return Fault("the path from the entry" + OffEnd);
  case Irregularity::BranchRunsOffEnd:
    return Fault("this branch leads to a path that" + OffEnd);
  case Irregularity::RunsOffEnd:
    return Fault("after this instruction a path" + OffEnd);
  case Irregularity::EntryIsData:
    return Fault("the entry is " + describeData(Steps, What.Other));
  case Irregularity::RunsIntoData:
    return Fault("after this instruction a path runs into " +
                 describeData(Steps, What.Other) +
                 "; end the path, or branch over the data");
  case Irregularity::BranchIntoSkipped:
    // Only the source can tell an instruction from data that the branch skips.
    if (!Out.isWrittenInstruction(What.Other))
      return;
    [[fallthrough]];
  case Irregularity::BranchIntoMiddle:
    return Fault("this branch leads into the middle of an instruction; give it "
                 "a label as its target",
                 {{What.Other, "the target is inside this one"}});
  case Irregularity::BranchOutOfCode:
    return Fault(
        "this branch leads out of the code; give it a label as its target");
  case Irregularity::CallOutOfCode:
    return Fault(
        "this call leads out of the code; give it a label as its target");
  case Irregularity::OpaqueInstruction:
    return Remark("these words are in a graphics encoding but are no known "
                  "instruction, so faults around them may be missed");
  case Irregularity::UnknownCall:
    return Remark("the target of this indirect call is not known, so the code "
                  "that it runs is not checked with its caller");
  case Irregularity::UnknownJump:
    return Remark("the target of this indirect branch is not known, so code "
                  "that only it leads to is not checked");
  case Irregularity::BanksDisagree:
    return Fault("this leads on with other VGPR banks than another path to the "
                 "same place, where the registers then depend on the path; "
                 "give both the same 's_set_vgpr_msb'",
                 {{What.Other, "the paths meet here"}});
  case Irregularity::TooManyCalls:
    return Remark("this kernel has too many calls to follow each, so what this "
                  "one runs is not checked with its caller");
  }
}

void checkControlFlow(const SubjectCode &P, Reporter &Out) {
  for (const Irregularity &What : P.irregularities())
    report(P.Steps, What, Out);
}

} // namespace dotasm::check
