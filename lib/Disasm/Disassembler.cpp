#include "dotasm/Disasm/Disassembler.h"

#include "RegisterUsers.h"
#include "SectionPrinter.h"

#include "dotasm/CodeObject/Container.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/ELF.h"

#include <functional>
#include <map>

using namespace llvm;
using namespace llvm::ELF;
using namespace dotasm::codeobject;

namespace dotasm::disasm {

/// A generous guess, so that the text is not copied as it grows.
static constexpr size_t TextPerByte = 10;

/// Only dotasm defines the symbol, so the listing still suits llvm-mc.
static constexpr StringLiteral RegistersPreamble =
    "  // dotasm raises register counts to cover the code. Other assemblers do "
    "not.\n"
    "  .ifndef .amdgcn.target_flags\n"
    "    .macro .registers_for kernels:vararg\n"
    "    .endm\n"
    "  .endif\n";

std::string disassembleRaw(ArrayRef<uint8_t> Code, const isa::Target &Target,
                           bool ShowEncoding) {
  std::string Out;
  Out.reserve(Code.size() * TextPerByte);
  for (size_t At = 0; At < Code.size();) {
    CodeItem Next = CodeItem::at(Target, Code.drop_front(At));
    size_t LineStart = Out.size();
    if (Next.Decoded && isPrintable(*Next.Decoded, Target)) {
      appendInstruction(Out, *Next.Decoded, Target);
    } else {
      appendData(Out, Code.slice(At, Next.Size));
      appendReason(Out, Next, Target);
    }
    if (ShowEncoding)
      appendEncoding(Out, LineStart, At, Code.slice(At, Next.Size));
    Out += '\n';
    At += Next.Size;
  }
  return Out;
}

/// The linker orders the GOT by where the source first names each symbol.
static void printGotOrder(Listing &To, ArrayRef<Outline> Outlines) {
  std::map<uint64_t, StringRef> Slots;
  for (const Outline &Plan : Outlines)
    for (const Reference &R : Plan.References)
      if (!R.GotSymbol.empty())
        Slots[R.GotOrder] = R.GotSymbol;
  if (Slots.size() < 2)
    return;
  To.line("// Named here to keep their order in the GOT.");
  for (auto [Order, Name] : Slots)
    To.line(".type " + Name + ",@notype");
}

/// Symbols that belong to no section.
static void printLooseSymbols(Listing &To) {
  for (auto [Index, Sym] : enumerate(To.Object.Symbols)) {
    StringRef Name = To.Names.nameOf(Index);
    if (Name.empty() || To.Object.sectionOf(Sym))
      continue;
    To.declare(Name, Sym, Sym.Visibility);
    if (Sym.SectionIndex == SHN_ABS)
      To.line(".set " + Name + ", " + Twine(int64_t(Sym.Value)));
    else if (Sym.SectionIndex == SHN_COMMON)
      To.line(".comm " + Name + ", " + Twine(Sym.Size) + ", " +
              Twine(Log2_64(Sym.Value | 1)));
    else if (Sym.SectionIndex == SHN_AMDGPU_LDS)
      To.line(".amdgpu_lds " + Name + ", " + Twine(Sym.Size) + ", " +
              Twine(Sym.Value));
  }
}

static std::string metadataBlock(const std::string &Yaml) {
  return "  .amdgpu_metadata\n" + Yaml + "  .end_amdgpu_metadata\n";
}

/// Marks the spans that K does not use, and drops their references.
static void leaveOutOthers(const UseGraph &Uses, const Kernel &K,
                           MutableArrayRef<Outline> Outlines) {
  BitVector IsUsed(Uses.size());
  for (unsigned Unit : Uses.usedBy(K))
    IsUsed.set(Unit);
  for (Outline &Plan : Outlines) {
    for (Span &S : Plan.Spans)
      S.IsLeftOut = !IsUsed[Uses.unitOf(Plan, S)];
    erase_if(Plan.References, [&](const Reference &R) {
      auto Home = partition_point(
          Plan.Spans, [&](const Span &S) { return S.End <= R.Offset; });
      return Home == Plan.Spans.end() || Home->IsLeftOut;
    });
  }
}

/// The metadata of the kernels that are not left out.
static Expected<std::string> metadataOfKept(const CodeObject &Object,
                                            ArrayRef<Outline> Outlines) {
  StringSet<> Kept;
  for (const Outline &Plan : Outlines)
    for (const Span &S : Plan.Spans)
      if (!S.IsLeftOut && S.Describes && S.Describes->Meta)
        Kept.insert(S.Describes->Meta->Symbol);
  std::string Text;
  for (ArrayRef<uint8_t> Note : Object.MetadataNotes) {
    bool KeepsAny = false;
    Expected<std::vector<uint8_t>> Part =
        filterMetadata(Note, [&](StringRef Symbol) {
          KeepsAny |= Kept.contains(Symbol);
          return Kept.contains(Symbol);
        });
    Expected<std::string> Yaml = Part ? printMetadata(*Part) : Part.takeError();
    if (!Yaml)
      return Yaml.takeError();
    if (KeepsAny)
      Text += metadataBlock(*Yaml);
  }
  return Text;
}

/// The YAML of the section's notes, if that would give the section again.
static std::optional<std::string> metadataOf(const CodeObject &Object,
                                             const Outline &Plan) {
  const Section &S = *Plan.Contents;
  if (S.Name != ".note" || Object.MetadataNotes.empty() ||
      !Plan.References.empty())
    return std::nullopt;
  std::string Text;
  std::vector<uint8_t> Rebuilt;
  for (ArrayRef<uint8_t> Note : Object.MetadataNotes) {
    std::string Yaml = expectedToOptional(printMetadata(Note)).value_or("");
    append_range(Rebuilt, makeMetadataNote(compileMetadata(Yaml).MessagePack));
    Text += metadataBlock(Yaml);
  }
  return S.Bytes.equals(Rebuilt) ? std::optional(Text) : std::nullopt;
}

static void openSection(Listing &To, const Section &S, unsigned Repeat) {
  bool Merges = To.Object.IsRelocatable && S.Flags & SHF_MERGE && S.EntrySize;
  std::string Flags = "a";
  Flags += S.Flags & SHF_WRITE ? "w" : "";
  Flags += S.Flags & SHF_EXECINSTR ? "x" : "";
  Flags += !Merges ? "" : S.Flags & SHF_STRINGS ? "MS" : "M";
  if (S.Name == ".text" && Flags == "ax" && !Repeat)
    return To.line(".text");
  StringRef Type = S.Type == SHT_NOBITS       ? "nobits"
                   : S.Type == SHT_NOTE       ? "note"
                   : S.Type == SHT_INIT_ARRAY ? "init_array"
                   : S.Type == SHT_FINI_ARRAY ? "fini_array"
                                              : "progbits";
  To.line(".section " + spellVerbatim(S.Name) + ",\"" + Flags + "\",@" + Type +
          (Merges ? "," + utostr(S.EntrySize) : "") +
          (Repeat ? ",unique," + utostr(Repeat) : ""));
}

static Error printObject(std::string &Out, const CodeObject &Object,
                         const Options &Opts) {
  Labels Names(Object);
  LineCache Lines(Object.Bytes.size());
  Expected<std::vector<Outline>> Outlines =
      makeOutlines(Object, Opts.Wave64, Names, Lines);
  if (!Outlines)
    return Outlines.takeError();

  UseGraph Uses(Object, *Outlines, Names);
  std::optional<std::string> Metadata;
  if (Opts.Kernel.empty()) {
    Out.reserve(Out.size() + Object.Bytes.size() * TextPerByte *
                                 (Opts.ShowEncoding ? 2 : 1));
  } else {
    leaveOutOthers(Uses, *Object.findKernel(Opts.Kernel), *Outlines);
    if (Error E = metadataOfKept(Object, *Outlines).moveInto(Metadata))
      return E;
  }
  Listing To = {Out, Object, Names, Lines, Opts.ShowEncoding, Object.Target};
  if (any_of(Object.Sections,
             [](const Section &S) { return S.Name.starts_with(".debug_"); }))
    Out += "// The object's debug information is left out.\n";
  To.line(".amdgcn_target \"" + Object.Target.fullId() + "\"");
  To.line(".amdhsa_code_object_version " +
          Twine(std::max(Object.Version, MinVersion)));
  if (findRegisterUsers(Uses, Names, *Outlines))
    Out += RegistersPreamble;
  printGotOrder(To, *Outlines);
  printLooseSymbols(To);

  StringMap<unsigned> Seen;
  for (const Outline &Plan : *Outlines) {
    if (all_of(Plan.Spans, std::mem_fn(&Span::IsLeftOut)))
      continue;
    unsigned Repeat = Seen[Plan.Contents->Name]++;
    if (!Repeat && !Metadata && Names.marksOf(Plan.Index).empty()) {
      Metadata = metadataOf(Object, Plan);
      if (Metadata)
        continue;
    }
    Out += '\n';
    openSection(To, *Plan.Contents, Repeat);
    if (Error E = printSection(To, Plan))
      return E;
  }
  if (Metadata)
    Out.append("\n").append(*Metadata);
  return Error::success();
}

/// One source with a branch for each processor.
static Error printBundle(std::string &Out, ArrayRef<CodeObject> Objects,
                         const Options &Opts) {
  SmallVector<std::string> Ids;
  for (const CodeObject &Object : Objects)
    Ids.push_back(Object.Target.id());
  Out += "// An offload bundle. -mcpu=" + join(Ids, ",") +
         " builds all of it again;\n// without -mcpu, this builds " + Ids[0] +
         ".\n.ifndef .amdgcn.target_flags\n  .amdgcn_target \"" +
         Objects[0].Target.fullId() + "\"\n.endif\n";
  for (auto [Index, Object] : enumerate(Objects)) {
    Out.append(Index ? "\n.elseif" : "\n.if")
        .append(" .amdgcn.target_flags == 0x");
    Out += utohexstr(elfFlags(Object.Target, MinVersion), /*LowerCase=*/true);
    Out.append(" // ").append(Ids[Index]) += '\n';
    if (Error E = printObject(Out, Object, Opts))
      return E;
  }
  Out += "\n.else\n  .error \"this source is for " + join(Ids, ", ") +
         "\"\n.endif\n";
  return Error::success();
}

static Selection selectionOf(const Options &Opts) {
  return {Opts.Cpu, Opts.Kernel, Opts.Bundle};
}

/// A member's name is the user's text, and must stay within its comment.
static std::string escaped(StringRef Text) {
  std::string Result;
  raw_string_ostream(Result).write_escaped(Text);
  return Result;
}

/// Bundles may share names, so each is a branch of its own. Write may take the
/// text.
static Error printFile(ArrayRef<uint8_t> File, const Options &Opts,
                       function_ref<Error(std::string &)> Write) {
  // The first is held back until it is known whether there is a second.
  std::string Text;
  BundlePlace First;
  unsigned Count = 0;
  auto Condition = [](const BundlePlace &Place) {
    return " .Lbundle == " + utostr(Place.Index) +
           (Place.Member.empty() ? "" : " // " + escaped(Place.Member)) + "\n";
  };
  auto Visit = [&](const BundlePlace &Place,
                   ArrayRef<CodeObject> Objects) -> Error {
    if (++Count == 1) {
      First = Place;
    } else {
      if (Count == 2)
        Text.insert(
            0, "// Several offload bundles. --defsym .Lbundle=N chooses "
               "the one to build.\n.ifndef .Lbundle\n  .set .Lbundle, " +
                   utostr(First.Index) + "\n.endif\n\n.if" + Condition(First));
      if (Error E = Write(Text))
        return E;
      Text = "\n.elseif" + Condition(Place);
    }
    return Objects.size() == 1 ? printObject(Text, Objects.front(), Opts)
                               : printBundle(Text, Objects, Opts);
  };
  if (Error E = forEachBundle(File, selectionOf(Opts), Visit))
    return E;
  if (Count > 1)
    Text += "\n.else\n  .error \"this source has no such bundle\"\n.endif\n";
  return Write(Text);
}

Error disassembleInPieces(ArrayRef<uint8_t> File, const Options &Opts,
                          function_ref<Error(StringRef)> Write) {
  return printFile(File, Opts, [&](std::string &Text) { return Write(Text); });
}

Expected<std::string> disassemble(ArrayRef<uint8_t> File, const Options &Opts) {
  std::string All;
  auto Append = [&](std::string &Text) {
    if (All.empty())
      All = std::move(Text);
    else
      All += Text;
    return Error::success();
  };
  if (Error E = printFile(File, Opts, Append))
    return E;
  return All;
}

Expected<std::string> listKernels(ArrayRef<uint8_t> File, const Options &Opts) {
  std::string Text;
  auto Visit = [&](const BundlePlace &Place, ArrayRef<CodeObject> Objects) {
    for (const CodeObject &Object : Objects) {
      std::string Start = utostr(Place.Index) + " " + Object.Target.id() + " ";
      ArrayRef<Kernel> Listed = Object.Kernels;
      if (!Opts.Kernel.empty())
        Listed = *Object.findKernel(Opts.Kernel);
      for (const Kernel &K : Listed) {
        bool FitsLine = none_of(K.Name, [](uint8_t C) { return C < ' '; });
        Text += Start + (FitsLine ? K.Name.str() : escaped(K.Name)) + "\n";
      }
    }
    return Error::success();
  };
  if (Error E = forEachBundle(File, selectionOf(Opts), Visit))
    return E;
  return Text;
}

} // namespace dotasm::disasm
