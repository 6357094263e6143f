// Puts hazards into words.

#include "Checks.h"
#include "Hazards/Kinds.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TinyPtrVector.h"

#include <map>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

namespace {

struct Wording {
  std::string Fault;
  /// The note is "EARLIER here; put CURE PLACE".
  StringRef Earlier, Place;
  /// Finds the earlier instruction, where the rule has not kept it.
  std::function<bool(const Step &)> IsCause;
};

} // namespace

static Wording scalarWriteWording(const Code &Steps, const Violation &V,
                                  const std::string &Name) {
  Unit Writer = V.Remedy == Cure::drain(AluCounter::SaSdst) ? Unit::ScalarAlu
                                                            : Unit::VectorAlu;
  RegRange Written = V.Operand->isVcc() ? Vcc : V.Regs;
  return {Name +
              " may be read before its new value has arrived, because a VALU "
              "instruction has read " +
              (V.Hazard == Feature::SgprReadHazard
                   ? "from " + registerName(pairsOf(V.Regs))
                   : "it as a lane mask") +
              " before",
          "written", "between the write and the read",
          [=, &Steps](const Step &E) {
            return E.Runs == Writer && E.HasScalars && Steps.writes(E, Written);
          }};
}

/// Name is that of the violation's registers.
static Wording wordingOf(const Code &Steps, const Violation &V,
                         const std::string &Name) {
  bool IsLds = Steps[V.At.Index].Runs == Unit::Lds;
  switch (V.Hazard) {
  case Feature::VmemToScalarWriteHazard:
    return {Name + " is overwritten while a vector memory or LDS instruction "
                   "may still be reading it",
            "read", "or any VALU instruction before the write",
            [&](const Step &E) {
              return E.isLdsOrVectorMemory() && Steps.reads(E, V.Regs);
            }};
  case Feature::SmemToVectorWriteHazard:
    return {Name + " is overwritten by a VALU instruction while a scalar "
                   "memory instruction may still be reading it",
            "read", "or a wait for scalar loads before the write",
            [&](const Step &E) {
              return E.Runs == Unit::ScalarMemory && Steps.reads(E, V.Regs);
            }};
  case Feature::ExecReadToCmpxHazard:
    return {"exec is overwritten by a VALU instruction while a scalar or "
            "memory instruction may still be reading it",
            "read", "before the write", [&](const Step &E) {
              return E.Runs != Unit::VectorAlu && Steps.reads(E, Exec);
            }};
  case Feature::LdsBranchVmemHazard:
    return {IsLds ? "this LDS access may overtake a vector memory access from "
                    "before a branch"
                  : "this vector memory access may overtake an LDS access from "
                    "before a branch",
            "the earlier access is", "between the two", [=](const Step &E) {
              return E.Runs == (IsLds ? Unit::VectorMemory : Unit::Lds);
            }};
  case Feature::AtomicToDenormHazard:
    return {"the denormal mode changes too soon after a floating-point atomic",
            "the atomic is", "before the change", isFloatAtomic};
  case Feature::CmpxToPermlaneHazard:
    return {"this lane permutation may see the old exec, as it directly "
            "follows a v_cmpx",
            "exec is written",
            "or any VALU instruction but v_nop between the two", isCmpx};
  case Feature::TransUseHazard:
    return {
        Name + " is read too soon after a transcendental instruction writes it",
        "written", "before the read"};
  case Feature::PartialForwardingHazard:
    return {"this reads one VGPR that was written just before exec changed and "
            "another that was written just after",
            "exec changes", "before the read"};
  case Feature::WmmaOverlapHazard:
    return {Name + " overlaps the result of the matrix instruction just before",
            "written", "between the two", [&](const Step &E) {
              return E.isMatrixProduct() && Steps.writes(E, V.Regs);
            }};
  case Feature::WmmaCoexecutionHazard:
    return {Name + " is used while a matrix instruction may still be working "
                   "on it",
            "the matrix instruction is",
            "or as many other VALU instructions before the use"};
  case Feature::TransCoexecutionHazard:
    return {Name + " is used while the transcendental instruction just before "
                   "may still be working on it",
            "that instruction is",
            "or any other VALU instruction between the two"};
  case Feature::ScratchBaseHazard:
    return {"this may read a fresh value of s102 or s103 in place of the flat "
            "scratch base",
            "the SGPR is written", "before the read"};
  case Feature::DppToDualHazard:
    return {Name + " is read by a dual instruction too soon after a DPP "
                   "instruction writes it",
            "written", "before the read"};
  case Feature::ExpertModeHazard:
    if (V.Remedy == Cure::drain(AluCounter::VmVsrc))
      return {Name + " is overwritten while a memory instruction may still be "
                     "reading it, which scheduling mode 2 does not interlock",
              "read", "before the write"};
    return {Name + " is used by a memory instruction before the VALU may have "
                   "written it, which scheduling mode 2 does not interlock",
            "written", "before the use"};
  default:
    return scalarWriteWording(Steps, V, Name);
  }
}

/// The macro of dotasm.inc that has the cure on just the targets that need it.
static StringRef macroFor(const Violation &V) {
  switch (V.Hazard) {
  case Feature::VmemToScalarWriteHazard:
    return "before_sgpr_write";
  case Feature::SmemToVectorWriteHazard:
  case Feature::ExecReadToCmpxHazard:
    return "before_mask_write";
  case Feature::LdsBranchVmemHazard:
    return "before_branch";
  case Feature::TransUseHazard:
    return "after_transcendental";
  case Feature::MaskWriteHazard:
  case Feature::SgprReadHazard:
    return V.Remedy == Cure::drain(AluCounter::SaSdst) ? "after_sgpr_write"
                                                       : "after_mask_write";
  default:
    return {};
  }
}

static std::string advise(const SubjectCode &P, const Violation &V,
                          const Reporter &Out) {
  std::string Instructions = V.Remedy.spell(P.target());
  StringRef Macro =
      Out.isInBlock(P.site(P.Steps[V.At.Index])) ? macroFor(V) : "";
  return Macro.empty() ? Instructions
                       : ("'" + Macro + "' (here " + Instructions + ")").str();
}

std::string hazardHeading(Feature Id) {
  const Hazard &H = hazardOf(Id);
  return (H.Name + " hazard H" + Twine(unsigned(H.Number)) + ": ").str();
}

/// A kernel block may have put a name beside the register that a VALU
/// instruction reads. Then another place cures the hazard without a wait.
static std::optional<SiteNote> blameNeighbour(const SubjectCode &P,
                                              const FlowGraph &Graph,
                                              const Violation &V,
                                              const Reporter &Out) {
  const Code &Steps = P.Steps;
  const SourceMap *Map = Out.sourceMap();
  if (!Map || V.Regs.Count != 1)
    return std::nullopt;
  std::string Name =
      Map->registerName(Steps.addressOf(Steps[V.At.Index]), V.Regs.First);
  auto VectorReadOf = [&](RegRange Regs) {
    return Graph.findEarlier(V.At, [&](uint32_t Index) {
      return Steps[Index].Runs == Unit::VectorAlu &&
             Steps.reads(Steps[Index], Regs);
    });
  };
  RegRange Other = {Reg(V.Regs.First ^ 1), 1};
  std::optional<Point> Read =
      Name.empty() || VectorReadOf(V.Regs) ? std::nullopt : VectorReadOf(Other);
  if (!Read)
    return std::nullopt;

  const Step &Reader = Steps[Read->Index];
  Site Where =
      P.site(Reader, &*find_if(Steps.accesses(Reader), [&](const Access &A) {
               return A.IsRead && A.Regs.overlaps(Other);
             }));
  std::string How = StringRef(Name).contains('[')
                        ? "declare it apart, with a count of 2"
                        : "'.sreg " + Name + "_pair, 2' and '.alias " + Name +
                              ", " + Name + "_pair[0]'";
  return SiteNote{Where, "the VALU reads only its neighbour " +
                             Out.name(Where, Other) + ", here; giving " + Name +
                             " a pair of its own costs nothing: " + How};
}

static SiteNote noteCause(const SubjectCode &P, const FlowGraph &Graph,
                          const Violation &V, const Wording &Words,
                          const Reporter &Out) {
  uint32_t Cause = V.Cause;
  if (Cause == NoIndex)
    Cause = Graph
                .findEarlier(V.At,
                             [&](uint32_t Index) {
                               return Words.IsCause(P.Steps[Index]);
                             })
                .value_or(V.At)
                .Index;
  return {P.site(P.Steps[Cause]), (Words.Earlier + " here; put " +
                                   advise(P, V, Out) + " " + Words.Place)
                                      .str()};
}

/// Those of Alike that are put in the same words share a finding.
static void report(const SubjectCode &P, const FlowGraph &Graph,
                   ArrayRef<const Violation *> Alike, Reporter &Out) {
  std::map<std::string, std::pair<Site, SmallVector<SiteNote, 2>>> Faults;
  for (const Violation &V : make_pointee_range(Alike)) {
    Site Where = P.site(P.Steps[V.At.Index], V.Operand);
    Wording Words =
        wordingOf(P.Steps, V, V.Operand ? Out.name(Where, V.Regs) : "");
    auto [Fault, IsNew] = Faults.insert({Words.Fault, {Where, {}}});
    auto &Notes = Fault->second.second;
    Notes.push_back(noteCause(P, Graph, V, Words, Out));
    if (IsNew && V.Hazard == Feature::SgprReadHazard)
      if (std::optional<SiteNote> Neighbour = blameNeighbour(P, Graph, V, Out))
        Notes.push_back(std::move(*Neighbour));
  }
  std::string Heading = hazardHeading(Alike.front()->Hazard);
  for (const auto &[Fault, Told] : Faults)
    Out.inCode(Class::Hazard, Told.first, Heading + Fault, Told.second,
               Heading);
}

/// An operand has a violation for each call and each set of conditions that
/// leads to it. One for each counter that it waits on is kept, with a cure that
/// does for the rest.
static auto gatherAlike(const Code &Steps, std::vector<Violation> &Found) {
  MapVector<std::pair<uint32_t, uint64_t>, TinyPtrVector<Violation *>> Places;
  for (Violation &V : Found) {
    auto &Alike =
        Places[{Steps[V.At.Index].Offset,
                uint64_t(V.Hazard) << 32 | V.Regs.First << 16 | V.Regs.Count}];
    auto *Same = find_if(Alike, [&](const Violation *Kept) {
      return Kept->Remedy.Drained == V.Remedy.Drained;
    });
    if (Same == Alike.end()) {
      Alike.push_back(&V);
      continue;
    }
    V.Remedy |= (*Same)->Remedy;
    if (V.Remedy != (*Same)->Remedy)
      *Same = &V;
  }
  return Places;
}

void checkHazards(const SubjectCode &P, Reporter &Out) {
  for (Finder Find : HazardFinders) {
    if (!Out.wants(Class::Hazard))
      return;
    std::vector<Violation> Found;
    const FlowGraph &Graph = searchFeasiblePaths(P, Find, {}, Found);
    for (const auto &[Place, Alike] : gatherAlike(P.Steps, Found))
      if (Out.wants(Class::Hazard))
        report(P, Graph, ArrayRef<Violation *>(Alike), Out);
  }
}

} // namespace dotasm::check
