// The backends of dotasm-tblgen.

#ifndef DOTASM_TBLGEN_EMITTERS_H
#define DOTASM_TBLGEN_EMITTERS_H

#include "Model.h"

namespace dotasm::tblgen {

void emitEnums(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);
void emitProcessors(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);
/// Modifiers, symbols, subfields and opaque encodings.
void emitSyntax(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);
/// Forms, mnemonics and the decoder's index.
void emitForms(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);

void emitDecoderIndex(llvm::ArrayRef<FormModel> Forms, llvm::raw_ostream &OS);

/// The initializer of an isa::Field.
std::string fieldText(const BitList &Bits);

} // namespace dotasm::tblgen

#endif // DOTASM_TBLGEN_EMITTERS_H
