#include "RegisterUsers.h"

#include "SectionPrinter.h"

using namespace llvm;

namespace dotasm::disasm {

using namespace codeobject;

/// Keeps the text linear in the size of the object.
static constexpr size_t MaxFunctionsPerKernel = 256;

static bool covers(const Kernel &K, RegisterCounts Used) {
  return Used.Vgprs <= K.Descriptor.get(Field::NextFreeVgpr) &&
         (!K.Meta ||
          (Used.Vgprs <= K.Meta->VgprCount && Used.Sgprs <= K.Meta->SgprCount));
}

/// The descriptors that come after all code, as `.registers_for` needs.
static std::vector<const Kernel *> findCandidates(ArrayRef<Outline> Outlines,
                                                  const Labels &Names) {
  std::vector<const Kernel *> Kernels;
  for (const Outline &Plan : Outlines) {
    uint64_t End = 0;
    for (const Span &S : Plan.Spans) {
      if (!S.Describes || S.IsLeftOut || S.Begin < End ||
          Plan.Contents->isCode() || !fitsBlock(Plan, S, Names))
        continue;
      Kernels.push_back(S.Describes);
      End = S.Begin + KernelDescriptor::Size;
    }
  }
  return Kernels;
}

bool findRegisterUsers(const UseGraph &Uses, const Labels &Names,
                       MutableArrayRef<Outline> Outlines) {
  struct Unit {
    Span *First = nullptr;
    RegisterCounts Used;
  };
  std::vector<Unit> Units(Uses.size());
  for (Outline &Plan : Outlines)
    for (Span &S : Plan.Spans) {
      Unit &Home = Units[Uses.unitOf(Plan, S)];
      Home.First = Home.First ? Home.First : &S;
      Home.Used.raiseTo(S.Used);
    }

  bool FoundAny = false;
  for (const Kernel *K : findCandidates(Outlines, Names)) {
    std::vector<unsigned> Code = Uses.codeOf(*K, MaxFunctionsPerKernel);
    if (!all_of(Code, [&](unsigned U) { return covers(*K, Units[U].Used); }))
      continue;
    for (unsigned U : Code) {
      std::string &Users = Units[U].First->Users;
      Users.append(Users.empty() ? "" : ", ").append(spellVerbatim(K->Name));
      FoundAny = true;
    }
  }
  return FoundAny;
}

} // namespace dotasm::disasm
