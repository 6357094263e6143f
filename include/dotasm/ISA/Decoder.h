// From bytes to instructions. Nothing here allocates, and any bytes are safe.

#ifndef DOTASM_ISA_DECODER_H
#define DOTASM_ISA_DECODER_H

#include "dotasm/ISA/Instruction.h"

#include <optional>

namespace dotasm::isa {

/// The instruction that Bytes begins with, as the hardware reads it: bits that
/// mean nothing are ignored. Its registers all exist.
std::optional<Instruction> decode(const Target &T,
                                  llvm::ArrayRef<uint8_t> Bytes);

/// One more than the highest number of each kind that an instruction names.
struct RegisterEnds {
  unsigned Vgprs = 0, Sgprs = 0;
};

/// The same, and what it learns of the registers on the way.
std::optional<Instruction>
decode(const Target &T, llvm::ArrayRef<uint8_t> Bytes, RegisterEnds &Ends);

/// The same where the forms are known, as they are to whoever encoded it.
/// Partner is that of a dual instruction's second half.
std::optional<Instruction> readAs(const Form &F, const Form *Partner,
                                  const Target &T,
                                  llvm::ArrayRef<uint8_t> Bytes);

/// Whether the printed instruction assembles to the same words again.
bool isCanonical(const Instruction &I, const Target &T);

/// Whether the literal keeps its size if a symbol is written in its place.
bool takesSymbol(const Instruction &I);

struct UndecodedWords {
  unsigned Size; ///< In bytes; at most what there is.
  /// "image", "export" or "interpolation"; empty if the words mean nothing.
  llvm::StringRef Kind;
};

/// How far to step where decode() found nothing.
UndecodedWords skipUndecoded(const Target &T, llvm::ArrayRef<uint8_t> Bytes);

/// "image", "export" or "interpolation" for a mnemonic of those kinds;
/// otherwise empty.
llvm::StringRef graphicsKind(llvm::StringRef Mnemonic);

} // namespace dotasm::isa

#endif // DOTASM_ISA_DECODER_H
