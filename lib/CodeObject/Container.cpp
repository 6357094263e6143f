#include "dotasm/CodeObject/Container.h"

#include "Archive.h"
#include "Parts.h"

#include "dotasm/CodeObject/Bundle.h"
#include "dotasm/CodeObject/Linker.h"
#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;

namespace dotasm::codeobject {

bool isBinaryFile(ArrayRef<uint8_t> File) {
  return toStringRef(File).starts_with(ELF::ElfMagic) || isBundle(File) ||
         isArchive(File);
}

std::string BundlePlace::describe() const {
  return "bundle " + utostr(Index) +
         (Member.empty() ? "" : " (" + Member + ")");
}

static bool isForOtherDevice(StringRef Id) {
  size_t Start = Id.find("-gfx");
  if (Start == StringRef::npos)
    return !Id.contains("amdgcn") || Id.contains("spirv");
  return !isa::findProcessor(Id.drop_front(Start + 1).split(':').first);
}

namespace {
/// Names for a message: each once, and only the first few.
class NameList {
public:
  void add(StringRef Name) {
    if (isComplete() && !is_contained(Names, Name))
      Names.emplace_back(Name);
  }
  bool empty() const { return Names.empty(); }
  bool isComplete() const { return Names.size() <= Most; }
  std::string text() const {
    return join(ArrayRef(Names).take_front(Most), ", ") +
           (isComplete() ? "" : " and more");
  }

private:
  static constexpr size_t Most = 32;
  std::vector<std::string> Names;
};

/// Picks objects, and remembers what it passed over in case that is everything.
class Selector {
public:
  explicit Selector(const Selection &Wanted)
      : Wanted(Wanted), Nearest(Wanted.Kernel) {}

  Expected<std::vector<CodeObject>> pick(ArrayRef<uint8_t> Bytes) {
    std::vector<CodeObject> Objects;
    if (Error E = isBundle(Bytes) ? readBundled(Bytes, Objects)
                                  : CodeObject::read(Bytes).moveInto(
                                        Objects.emplace_back()))
      return E;
    if (Wanted.Cpu)
      keepProcessor(Objects);
    HasProcessor |= !Objects.empty();
    if (!Wanted.Kernel.empty())
      erase_if(Objects, [&](const CodeObject &O) { return !hasKernel(O); });
    return Objects;
  }

  Error explainNone(bool HasSeveral) const {
    if (HasProcessor && Kernels.empty())
      return createStringError("there is no kernel '" + Wanted.Kernel +
                               "', nor any other");
    if (HasProcessor)
      return createStringError("there is no kernel '" + Wanted.Kernel + "'" +
                               (Kernels.isComplete()
                                    ? ", only " + Kernels.text()
                                    : " among those of 'dotasm dis --list'") +
                               Nearest.suggestion());
    if (!Targets.empty())
      return createStringError("the file has no code for " + Wanted.Cpu->Name +
                               "; it is for " + Targets.text());
    return createStringError(
        Twine(HasSeveral ? "the file" : "the offload bundle") +
        " has no code for GFX10 to GFX12; it holds " +
        (Others.empty() ? "nothing" : Others.text()));
  }

private:
  Error readBundled(ArrayRef<uint8_t> File, std::vector<CodeObject> &Objects) {
    Expected<Bundle> Read = Bundle::read(File);
    if (!Read)
      return Read.takeError();
    for (const BundleEntry &Entry : Read->Entries) {
      if (Entry.Bytes.empty() || isForOtherDevice(Entry.Id)) {
        Others.add(Entry.Id);
        continue;
      }
      Expected<CodeObject> Object = CodeObject::read(Entry.Bytes);
      if (!Object)
        return createStringError("in bundle entry '" + Entry.Id +
                                 "': " + toString(Object.takeError()));
      Object->Storage = Read->Storage;
      Objects.push_back(std::move(*Object));
    }

    return Error::success();
  }

  void keepProcessor(std::vector<CodeObject> &Objects) {
    for (StringRef Name : {Wanted.Cpu->Name, Wanted.Cpu->GenericName})
      for (CodeObject &Object : Objects)
        if (Object.Target.Cpu->Name == Name) {
          std::swap(Object, Objects.front());
          Objects.resize(1);
          return;
        }
    for (const CodeObject &Object : Objects)
      Targets.add(Object.Target.id());
    Objects.clear();
  }

  bool hasKernel(const CodeObject &Object) {
    if (Object.findKernel(Wanted.Kernel))
      return true;
    for (const Kernel &K : Object.Kernels) {
      Kernels.add(K.Name);
      Nearest.consider(K.Name);
    }
    return false;
  }

  const Selection &Wanted;
  NameList Others, Targets, Kernels;
  NearestName Nearest;
  bool HasProcessor = false;
};
} // namespace

Error forEachBundle(ArrayRef<uint8_t> File, const Selection &Wanted,
                    BundleVisitor Visit) {
  Expected<std::vector<Part>> Parts = findParts(File);
  if (!Parts)
    return Parts.takeError();
  if (Wanted.Bundle && *Wanted.Bundle >= Parts->size())
    return createStringError("there is no bundle " + Twine(*Wanted.Bundle) +
                             "; the last is " + Twine(Parts->size() - 1));
  Selector Chooser(Wanted);
  bool FoundAny = false;
  for (auto [Index, Next] : enumerate(*Parts)) {
    if (Wanted.Bundle && Wanted.Bundle != Index)
      continue;
    BundlePlace Place = {unsigned(Index), Parts->size() > 1, Next.Member};
    Expected<std::vector<CodeObject>> Objects = Chooser.pick(Next.Bytes);
    if (!Objects && Place.IsOneOfSeveral)
      return createStringError("in " + Place.describe() + ": " +
                               toString(Objects.takeError()));
    if (!Objects)
      return Objects.takeError();
    if (Objects->empty())
      continue;
    FoundAny = true;
    if (Error E = Visit(Place, *Objects))
      return E;
  }
  return FoundAny ? Error::success()
                  : Chooser.explainNone(Parts->size() > 1 && !Wanted.Bundle);
}

Error makeLoadable(CodeObject &Object, bool AllowHoles) {
  if (!Object.IsRelocatable)
    return Error::success();
  Expected<LinkResult> Linked =
      link(Object, {.AllowImports = true, .AllowHoles = AllowHoles});
  if (!Linked)
    return Linked.takeError();
  if (!Linked->Problems.empty()) {
    const LinkProblem &First = Linked->Problems.front();
    return createStringError("cannot link the object: at " + First.Section +
                             "+0x" + utohexstr(First.Offset, true) + ": " +
                             First.Message);
  }
  auto Storage =
      std::make_shared<std::vector<uint8_t>>(std::move(Linked->Bytes));
  if (Error E = CodeObject::read(*Storage).moveInto(Object))
    return E;
  Object.Storage = std::move(Storage);
  return Error::success();
}

Expected<std::vector<CodeObject>> readCodeObjects(ArrayRef<uint8_t> File,
                                                  const ReadOptions &Options) {
  std::vector<CodeObject> All;
  auto Keep = [&](const BundlePlace &, std::vector<CodeObject> &Objects) {
    std::ranges::move(Objects, std::back_inserter(All));
    return Error::success();
  };
  if (Error E = forEachBundle(File, {Options.Cpu}, Keep))
    return E;
  if (Options.Link)
    for (CodeObject &Object : All)
      if (Error E = makeLoadable(Object))
        return E;
  return All;
}

} // namespace dotasm::codeobject
