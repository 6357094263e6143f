#include "dotasm/Driver/LoadedKernel.h"

#include "dotasm/CodeObject/Container.h"
#include "dotasm/Driver/UsageError.h"
#include "dotasm/ISA/Decoder.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::driver {

using codeobject::CodeObject;

namespace {
/// Sees each object that may hold the kernel, and keeps only the first.
class KernelFinder {
public:
  explicit KernelFinder(StringRef Name) : Name(Name) {}

  Error visit(const codeobject::BundlePlace &Place,
              std::vector<CodeObject> &Objects) {
    for (CodeObject &Object : Objects) {
      if (Object.Kernels.empty())
        continue;
      if (!is_contained(Targets, Object.Target.id()))
        Targets.push_back(Object.Target.id());
      for (const codeobject::Kernel &K : Object.Kernels)
        if (Name.empty() && Names.size() <= MaxNames &&
            !is_contained(Names, K.Name))
          Names.emplace_back(K.Name);
      if (Bundles.empty() || Bundles.back() != utostr(Place.Index))
        Bundles.push_back(utostr(Place.Index));
      if (First)
        Differs |= !isSame(*First, Object);
      else
        First = std::move(Object);
    }
    return Error::success();
  }

  Expected<CodeObject> finish() {
    if (!First)
      return createStringError("there is no kernel; one needs a .kernel block "
                               "or an .amdhsa_kernel descriptor");
    if (Targets.size() > 1)
      return make_error<UsageError>(
          "choose an entry of the bundle with -mcpu: " + join(Targets, ", "));
    if (Names.size() > 1)
      return createStringError("choose a kernel with --kernel" +
                               (Names.size() > MaxNames
                                    ? "; 'dotasm dis --list' names them"
                                    : ": " + join(Names, ", ")));
    if (Differs)
      return make_error<UsageError>(
          "several bundles have a kernel '" + kernelOf(*First).Name +
          "'; choose one with --bundle: " + join(Bundles, ", "));
    if (Error E = codeobject::makeLoadable(*First))
      return E;
    if (Name.empty() ? First->Kernels.empty() : !First->findKernel(Name))
      return createStringError("the kernel is not in the linked object");
    return std::move(*First);
  }

  const codeobject::Kernel &kernelOf(const CodeObject &Object) const {
    return Name.empty() ? Object.Kernels.front() : *Object.findKernel(Name);
  }

private:
  static constexpr size_t MaxNames = 32;

  /// A template that several source files use is in each of their bundles. Code
  /// that forms an address depends on more than its own bytes.
  bool isSame(const CodeObject &A, const CodeObject &B) const {
    codeobject::Kernel Left = kernelOf(A);
    const codeobject::Kernel &Right = kernelOf(B);
    Left.Descriptor.setEntryOffset(Right.Descriptor.entryOffset());
    return A.Bytes == B.Bytes ||
           (Left.Code == Right.Code && Left.Descriptor == Right.Descriptor &&
            !formsAddress(Left));
  }

  static bool formsAddress(const codeobject::Kernel &K) {
    for (ArrayRef<uint8_t> Code = K.Code; !Code.empty();) {
      std::optional<isa::Instruction> I = isa::decode(K.Target, Code);
      if (!I || I->operation() == isa::Operation::GetPc)
        return true;
      Code = Code.drop_front(I->size());
    }
    return false;
  }

  StringRef Name;
  std::optional<CodeObject> First;
  std::vector<std::string> Targets, Names, Bundles;
  bool Differs = false;
};
} // namespace

Expected<LoadedKernel> LoadedKernel::load(const Binary &Code, StringRef Name,
                                          emu::LoadOptions Options,
                                          std::optional<unsigned> Bundle) {
  auto Refuse = [&](Error Why) -> Error {
    if (Why.isA<UsageError>())
      return Why;
    return createStringError(Code.name() + ": " + toString(std::move(Why)));
  };
  KernelFinder Finder(Name);
  if (Error E = codeobject::forEachBundle(
          Code.bytes(), {Code.processor(), Name.str(), Bundle},
          std::bind_front(&KernelFinder::visit, &Finder)))
    return Refuse(std::move(E));
  CodeObject Object;
  if (Error E = Finder.finish().moveInto(Object))
    return Refuse(std::move(E));

  const codeobject::Kernel &Kernel = Finder.kernelOf(Object);
  Options.FileName = Code.name();
  Options.Map = Code.assembly().Map;
  Expected<emu::Program> Program =
      emu::Program::load(Object, Kernel, std::move(Options));
  if (!Program)
    return Refuse(Program.takeError());
  size_t Index = &Kernel - Object.Kernels.data();
  return LoadedKernel(Code, std::move(Object), Index, std::move(*Program));
}

Expected<emu::Extent> LoadedKernel::declaredBlock() const {
  if (std::optional<emu::Extent> Declared = Program.requiredBlock())
    return *Declared;
  return make_error<UsageError>("--block is required, as kernel '" +
                                kernel().Name +
                                "' declares no shape for its workgroups");
}

} // namespace dotasm::driver
