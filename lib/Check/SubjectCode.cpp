#include "SubjectCode.h"

#include "Analysis/Conditions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

/// A call through the global offset table reads what the loader puts there.
static void addPointers(const codeobject::CodeObject &Object,
                        const codeobject::Section &Table, Layout &Around) {
  for (const codeobject::Relocation &R : Table.Relocations) {
    const codeobject::Symbol &Sym = Object.Symbols[R.Symbol];
    if (R.Type == ELF::R_AMDGPU_RELATIVE64)
      Around.Pointers[Table.Address + R.Offset] = R.Addend;
    else if (R.Type == ELF::R_AMDGPU_ABS64 && Object.sectionOf(Sym))
      Around.Pointers[Table.Address + R.Offset] = Sym.Value + R.Addend;
  }
}

Layout layoutOf(const codeobject::CodeObject &Object) {
  Layout Around;
  for (const codeobject::Symbol &Sym : Object.Symbols)
    if (Sym.Type == ELF::STT_FUNC && Sym.Size) {
      Around.Functions.push_back(Sym.Value);
      Around.Fences.push_back(Sym.Value + Sym.Size);
    }
  for (const codeobject::Kernel &K : Object.Kernels)
    Around.Fences.push_back(K.CodeAddress);
  sort(Around.Fences);
  sort(Around.Functions);
  if (const codeobject::Section *Table = Object.findSection(".got");
      Table && !Object.Symbols.empty())
    addPointers(Object, *Table, Around);
  if (const codeobject::Section *Comment = Object.findSection(".comment"))
    Around.IsCompiled = toStringRef(Comment->Bytes).contains("clang");
  return Around;
}

static Program::Entry entryOf(const codeobject::CodeObject &Object,
                              const Subject &Root, const SourceMap *Map) {
  const codeobject::Section &Home = *Object.sectionAt(Root.Address);
  CodeSection Words = {Home.Address, Home.Bytes};
  if (Map)
    Words.FormAt = std::bind_front(&SourceMap::formAt, Map);
  return {std::move(Words), Root.Address, Root.Target, Root.Kernel != nullptr,
          Root.Kernel ? Root.Kernel->Code.size() : 0};
}

SubjectCode::SubjectCode(const codeobject::CodeObject &Object,
                         const Layout &Around, const Subject &Root,
                         const SourceMap *Map, Effort &Work)
    : Program(Around, entryOf(Object, Root, Map), Work), Root(Root) {}

const FlowGraph &SubjectCode::feasibleGraph() const {
  // A compiler takes every path to be possible, and so needs no second look.
  if (!Feasible)
    Feasible =
        Around.IsCompiled ? FlowGraph() : withoutContradictions(Steps, graph());
  return Feasible->empty() ? graph() : *Feasible;
}

} // namespace dotasm::check
