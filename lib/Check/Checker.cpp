#include "dotasm/Check/Checker.h"

#include "Checks.h"

#include "dotasm/CodeObject/Container.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace dotasm::codeobject;

namespace dotasm::check {

const FlowGraph &searchFeasiblePaths(const SubjectCode &P, Finder Find,
                                     const SearchOptions &Opts,
                                     std::vector<Violation> &Found) {
  Search First = {Opts, P, P.graph()};
  First.Screens = true;
  First.Recalls = P.hasCalls();
  Find(First);
  Found = std::move(First.Found);
  if (!First.Suspects && (Found.empty() || &P.feasibleGraph() == &P.graph()))
    return P.graph();
  Search Second = {Opts, P, P.feasibleGraph()};
  Second.Recalls = true;
  if (First.Suspects)
    Second.Followed = &*First.Suspects;
  Find(Second);
  Found = std::move(Second.Found);
  return P.feasibleGraph();
}

namespace {

class ObjectChecker {
public:
  ObjectChecker(const CodeObject &Object, const Options &Opts)
      : Object(Object), Only(Opts.Only), Out(Object, Opts),
        Around(layoutOf(Object)), Work(Opts.MaxWork) {}

  std::vector<Finding> run();

private:
  void checkCode(const Subject &Root);
  void checkOtherFunctions();

  const CodeObject &Object;
  const Kernel *Only;
  Reporter Out;
  Layout Around;
  Effort Work;
  /// The subjects so far, and the functions that they call.
  DenseSet<uint64_t> Checked;
};

} // namespace

void ObjectChecker::checkCode(const Subject &Root) {
  if (Work.isSpent())
    return;
  Checked.insert(Root.Address);
  try {
    SubjectCode P(Object, Around, Root, Out.sourceMap(), Work);
    for (auto Check :
         {checkControlFlow, checkRegisterCounts, checkRestrictions, checkWaits,
          checkHazards, checkUnsetValues, checkNames, checkMaskWidths,
          checkAddresses, checkScratch, adviseOnWaits})
      Check(P, Out);
    Checked.insert_range(P.callees());
  } catch (const TooMuchWork &) {
    Out.inCode(Class::Unchecked, Root.Address,
               "'" + Root.Name + "' is too large to check" +
                   (Work.isSpent() ? ", and nothing after it is checked" : "") +
                   "; split the source, or raise --max-expansion");
  }
}

/// Those that are called through pointers, or from other objects. Only the
/// kernels can tell their wave size.
void ObjectChecker::checkOtherFunctions() {
  if (Object.Kernels.empty() || any_of(Object.Kernels, [&](const Kernel &K) {
        return K.Target.Wave64 != Object.Kernels.front().Target.Wave64;
      }))
    return;
  for (const Symbol &Sym : Object.Symbols) {
    if (Sym.Type != ELF::STT_FUNC || !Sym.Size)
      continue;
    const Section *Home = Object.sectionAt(Sym.Value);
    if (!Home || !Home->isCode() ||
        Sym.Value - Home->Address >= Home->Bytes.size() ||
        Checked.contains(Sym.Value))
      continue;
    Subject Function = {Sym.Name, Sym.Value, Object.Kernels.front().Target};
    Out.begin(Function);
    checkCode(Function);
  }
}

std::vector<Finding> ObjectChecker::run() {
  checkObjectMetadata(Object, Out);
  for (const Kernel &K : Object.Kernels) {
    if (Only && &K != Only)
      continue;
    Subject Root = {K.Name, K.CodeAddress, K.Target, &K};
    Out.begin(Root);
    checkDescriptor(Object, K, Out);
    checkKernelMetadata(Object, K, Out);
    if (!K.Code.empty())
      checkCode(Root);
  }
  if (!Only)
    checkOtherFunctions();
  return Out.finish();
}

std::vector<Finding> checkObject(const CodeObject &Object,
                                 const Options &Opts) {
  return ObjectChecker(Object, Opts).run();
}

Expected<std::vector<CodeObject>> readObjects(ArrayRef<uint8_t> File,
                                              const isa::Processor *Cpu) {
  Expected<std::vector<CodeObject>> Objects =
      readCodeObjects(File, {.Cpu = Cpu});
  if (Objects)
    for (CodeObject &Object : *Objects)
      if (Error Failure = makeLoadable(Object, /*AllowHoles=*/true))
        return Failure;
  return Objects;
}

Expected<std::vector<Finding>> checkFile(ArrayRef<uint8_t> File,
                                         const Options &Opts) {
  Expected<std::vector<CodeObject>> Objects = readObjects(File);
  if (!Objects)
    return Objects.takeError();
  std::vector<Finding> Findings;
  for (const CodeObject &Object : *Objects)
    for (Finding &F : checkObject(Object, Opts))
      Findings.push_back(std::move(F));
  return Findings;
}

} // namespace dotasm::check
