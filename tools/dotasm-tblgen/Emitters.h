// The backends of dotasm-tblgen.

#ifndef DOTASM_TBLGEN_EMITTERS_H
#define DOTASM_TBLGEN_EMITTERS_H

#include "llvm/TableGen/Record.h"

namespace dotasm::tblgen {

/// The defs of a class in the order that they are written.
std::vector<const llvm::Record *> defsInOrder(const llvm::RecordKeeper &Records,
                                              llvm::StringRef Class);

void emitEnums(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);
void emitProcessors(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);

} // namespace dotasm::tblgen

#endif // DOTASM_TBLGEN_EMITTERS_H
