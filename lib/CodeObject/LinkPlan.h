// Decides how each reference of a relocatable object gets its value.

#ifndef DOTASM_CODEOBJECT_LINKPLAN_H
#define DOTASM_CODEOBJECT_LINKPLAN_H

#include "dotasm/CodeObject/Linker.h"

namespace dotasm::codeobject {

enum class Resolution : uint8_t {
  Absolute,   ///< The symbol's value, known now.
  PcRelative, ///< The distance to the symbol.
  ThroughGot, ///< The distance to a table entry that holds its address.
  Rebased,    ///< The loader adds the object's base.
  LookedUp,   ///< The loader finds the symbol by name.
};

/// Whether the loadable object has the section's contents.
bool isKept(const Section &S);
/// Whether the symbol is in the loader's table.
bool isExported(const Symbol &Sym);
/// How a 64-bit pointer to Sym is filled in.
Resolution resolvePointer(const Symbol &Sym);

/// Returns nothing after adding a problem.
std::optional<Resolution> resolve(const ElfFile &Input, const Section &Home,
                                  const Relocation &R,
                                  const LinkOptions &Options,
                                  std::vector<LinkProblem> &Problems);

/// Stores Value in the bytes at To in the way that R's type calls for, or adds
/// a problem if it does not fit.
void applyRelocation(const ElfFile &Input, const Section &Home,
                     const Relocation &R, uint64_t Value, uint8_t *To,
                     std::vector<LinkProblem> &Problems);

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_LINKPLAN_H
