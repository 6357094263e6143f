#include "dotasm/Check/Report.h"

#include "Analysis/LoopForest.h"
#include "SubjectCode.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;
using namespace dotasm::codeobject;

namespace dotasm::check {

using codeobject::Field;

/// Assumed of a kernel that has no metadata.
static constexpr unsigned DefaultWorkgroupSize = 256;

StringRef describe(InstructionKind Kind) {
  static constexpr StringLiteral Names[] = {
      "dot",  "matrix", "trans", "valu",    "salu",   "lds",
      "vmem", "smem",   "wait",  "barrier", "branch", "other"};
  static_assert(std::size(Names) == NumInstructionKinds);
  return Names[unsigned(Kind)];
}

InstructionMix &InstructionMix::operator+=(const InstructionMix &Other) {
  Total += Other.Total;
  Dual += Other.Dual;
  for (unsigned Kind = 0; Kind < NumInstructionKinds; ++Kind)
    ByKind[Kind] += Other.ByKind[Kind];
  return *this;
}

/// The classes in the order of a report.
static constexpr InstructionClass ClassOfKind[] = {
    InstructionClass::Dot,
    InstructionClass::Matrix,
    InstructionClass::Transcendental,
    InstructionClass::VectorAlu,
    InstructionClass::ScalarAlu,
    InstructionClass::Lds,
    InstructionClass::VectorMemory,
    InstructionClass::ScalarMemory,
    InstructionClass::Wait,
    InstructionClass::Barrier,
    InstructionClass::Branch,
    InstructionClass::Other};
static_assert(std::size(ClassOfKind) == NumInstructionKinds &&
              NumInstructionKinds == NumInstructionClasses);

static unsigned kindOf(const Code &Steps, const Step &S) {
  return find(ClassOfKind,
              S.IsDual ? classify(Steps.instruction(S)) : S.Form->Class) -
         ClassOfKind;
}

static InstructionMix mixOf(const Code &Steps, const Block &B) {
  InstructionMix Mix = {.Total = B.End - B.First};
  for (uint32_t Index = B.First; Index < B.End; ++Index) {
    Mix.Dual += Steps[Index].IsDual;
    ++Mix.ByKind[kindOf(Steps, Steps[Index])];
  }
  return Mix;
}

static void describeCode(const SubjectCode &P, const SourceMap *Map,
                         KernelReport &Report) {
  const FlowGraph &Graph = P.ownGraph();
  LoopForest Forest(Graph);
  Report.Loops.resize(Forest.Loops.size());
  for (auto [Index, B] : enumerate(Graph.blocks())) {
    InstructionMix Mix = mixOf(P.Steps, B);
    Report.Mix += Mix;
    if (uint32_t Loop = Forest.InnermostLoop[Index]; Loop != NoIndex)
      Report.Loops[Loop].Mix += Mix;
  }
  for (size_t Index = Forest.Loops.size(); Index--;) {
    const LoopForest::Loop &L = Forest.Loops[Index];
    LoopReport &Loop = Report.Loops[Index];
    uint64_t Address = P.Steps.addressOf(P.Steps[Graph[L.Header].First]);
    Loop.Offset = int64_t(Address - P.Root.Address);
    Loop.Depth = L.Depth;
    if (auto Origin = Map ? Map->instruction(Address) : std::nullopt)
      Loop.Where =
          Origin->Calls.empty() ? Origin->Where : Origin->Calls.back().Where;
    if (L.Parent != NoIndex)
      Report.Loops[L.Parent].Mix += Loop.Mix;
  }
  Report.Vgprs = P.Steps.countUsed({reg::Vgpr0, reg::MaxVgprs});
  Report.Sgprs = P.Steps.countUsed({reg::Sgpr0, reg::NumSgprs});
}

static unsigned workgroupSizeOf(const Kernel &K) {
  if (!K.Meta || !K.Meta->MaxFlatWorkgroupSize)
    return DefaultWorkgroupSize;
  uint64_t Size = K.Meta->MaxFlatWorkgroupSize;
  if (K.Meta->RequiredWorkgroupSize) {
    auto [X, Y, Z] = *K.Meta->RequiredWorkgroupSize;
    if (uint64_t Required = SaturatingMultiply(SaturatingMultiply(X, Y), Z))
      Size = Required;
  }
  return std::min<uint64_t>(Size, UINT32_MAX);
}

std::vector<KernelReport> reportKernels(const CodeObject &Object,
                                        const SourceMap *Map,
                                        uint64_t MaxWork) {
  Layout Around = layoutOf(Object);
  Effort Work(MaxWork);
  std::vector<KernelReport> Reports;
  for (const Kernel &K : Object.Kernels) {
    KernelReport &Report = Reports.emplace_back();
    Report.Name = K.Name;
    Report.Target = K.Target;
    Report.LdsBytes = K.Descriptor.get(Field::GroupSegmentFixedSize);
    Report.ScratchBytes = K.Descriptor.get(Field::PrivateSegmentFixedSize);
    Report.WorkgroupSize = workgroupSizeOf(K);
    Report.Waves = occupancy(K.Target, K.Descriptor.get(Field::NextFreeVgpr),
                             Report.LdsBytes, Report.WorkgroupSize);
    Subject Root = {K.Name, K.CodeAddress, K.Target, &K};
    if (K.Code.empty() || Work.isSpent())
      continue;
    try {
      describeCode(SubjectCode(Object, Around, Root, Map, Work), Map, Report);
    } catch (const TooMuchWork &) {
      continue;
    }
  }
  return Reports;
}

} // namespace dotasm::check
