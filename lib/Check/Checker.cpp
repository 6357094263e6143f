#include "dotasm/Check/Checker.h"

#include "Checks.h"

#include "dotasm/CodeObject/Linker.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace dotasm::codeobject;

namespace dotasm::check {

/// Adds the subject and the functions that it calls to Checked.
static void checkCode(const CodeLayout &Layout, const Subject &Root,
                      Reporter &Out, DenseSet<uint64_t> &Checked) {
  Program P(Layout, Root, Out);
  for (auto Check : {checkRegisterCounts, checkRestrictions, checkWaits,
                     checkMemoryHazards, checkVectorHazards, checkSgprHazards,
                     checkUnsetValues, checkAddresses, adviseOnWaits})
    Check(P, Out);
  Checked.insert(Root.Address);
  Checked.insert_range(P.callees());
}

/// Those that are called through pointers, or from other objects. Only the
/// kernels can tell their wave size.
static void checkOtherFunctions(const CodeLayout &Layout, Reporter &Out,
                                DenseSet<uint64_t> &Checked) {
  const CodeObject &Object = Layout.Object;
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
    checkCode(Layout, Function, Out, Checked);
  }
}

std::vector<Finding> checkObject(const CodeObject &Object,
                                 const Options &Opts) {
  Reporter Out(Object, Opts);
  CodeLayout Layout(Object);
  DenseSet<uint64_t> Checked;
  checkObjectMetadata(Object, Out);
  for (const Kernel &K : Object.Kernels) {
    Subject Root = {K.Name, K.CodeAddress, K.Target, &K};
    Out.begin(Root);
    checkDescriptor(Object, K, Out);
    checkKernelMetadata(Object, K, Out);
    if (!K.Code.empty())
      checkCode(Layout, Root, Out, Checked);
  }
  checkOtherFunctions(Layout, Out, Checked);
  return Out.finish();
}

static Error linkForReading(CodeObject &Object) {
  Expected<LinkResult> Linked =
      link(Object, {.AllowImports = true, .AllowHoles = true});
  if (!Linked)
    return Linked.takeError();
  if (!Linked->Problems.empty())
    return createStringError("cannot link the object: " +
                             Linked->Problems.front().Message);
  auto Bytes = std::make_shared<std::vector<uint8_t>>(std::move(Linked->Bytes));
  if (Error Failure = CodeObject::read(*Bytes).moveInto(Object))
    return Failure;
  Object.Storage = std::move(Bytes);
  return Error::success();
}

Expected<std::vector<CodeObject>> readObjects(ArrayRef<uint8_t> File,
                                              const isa::Processor *Cpu) {
  Expected<std::vector<CodeObject>> Objects =
      readCodeObjects(File, {.Cpu = Cpu});
  if (Objects)
    for (CodeObject &Object : *Objects)
      if (Object.IsRelocatable)
        if (Error Failure = linkForReading(Object))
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
