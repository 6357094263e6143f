// Registers beyond the counts that the descriptor and the metadata give.

#include "Checks.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

/// One finding for a file of registers, at the first instruction that goes
/// beyond the count, with the count that would do for all of them.
static void checkCount(const SubjectCode &P, Reporter &Out, Class C,
                       Field Declaration, RegRange File, uint64_t Count,
                       unsigned Needed) {
  if (Needed <= Count)
    return;
  for (const Step &S : P.Steps.steps())
    for (const Access &A : P.Steps.accesses(S)) {
      if (!File.contains(A.Regs.First) || A.Regs.end() <= File.First + Count)
        continue;
      Site Where = P.site(S, &A);
      return Out.inCode(C, Where,
                        Out.name(Where, A.Regs) + " is beyond the " +
                            Twine(Count) + (A.isVgpr() ? " VGPRs" : " SGPRs") +
                            " that kernel '" + P.Root.Name +
                            "' declares; it needs '" +
                            codeobject::fieldInfo(Declaration).Directive + " " +
                            Twine(Needed) + "'");
    }
}

static void checkListedCount(const SubjectCode &P, Reporter &Out, Class C,
                             StringRef Key, uint64_t Count, unsigned Needed) {
  // Generators that do not know the count write 0.
  if (Count && Needed > Count)
    Out.inMetadata(P.Root.Name, Key,
                   Key + " of kernel '" + P.Root.Name + "' is " + Twine(Count) +
                       ", but its code uses " + Twine(Needed) + "; raise it",
                   C);
}

void checkRegisterCounts(const SubjectCode &P, Reporter &Out) {
  const codeobject::Kernel *K = P.Root.Kernel;
  if (!K)
    return;
  if (Out.wants(Class::RegisterCount) || Out.wants(Class::Metadata)) {
    constexpr RegRange File = {reg::Vgpr0, reg::MaxVgprs};
    unsigned Needed = P.Steps.countUsed(File);
    // Shared VGPRs come after a wave's own, in blocks of 8.
    uint64_t Shared = 8 * K->Descriptor.get(Field::SharedVgprCount);
    uint64_t Vgprs = K->Descriptor.get(Field::NextFreeVgpr);
    checkCount(P, Out, Class::RegisterCount, Field::NextFreeVgpr, File,
               Shared ? Vgprs + Shared
                      : Out.declared(Field::NextFreeVgpr).value_or(Vgprs),
               Needed);
    // The runtime works out from this how large a workgroup may be.
    if (K->Meta)
      checkListedCount(P, Out, Class::Metadata, ".vgpr_count",
                       K->Meta->VgprCount,
                       Needed - std::min<uint64_t>(Shared, Needed));
  }
  // Every wave has all the SGPRs, whatever it declares.
  if (Out.wants(Class::SgprCount)) {
    constexpr RegRange File = {reg::Sgpr0, reg::NumSgprs};
    unsigned Needed = P.Steps.countUsed(File);
    if (std::optional<uint64_t> Sgprs = Out.declared(Field::NextFreeSgpr))
      checkCount(P, Out, Class::SgprCount, Field::NextFreeSgpr, File, *Sgprs,
                 Needed);
    if (K->Meta)
      checkListedCount(P, Out, Class::SgprCount, ".sgpr_count",
                       K->Meta->SgprCount, Needed);
  }
}

} // namespace dotasm::check
