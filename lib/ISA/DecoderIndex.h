// The generated index from an instruction's first word to the forms it may be.

#ifndef DOTASM_ISA_DECODERINDEX_H
#define DOTASM_ISA_DECODERINDEX_H

#include "dotasm/ISA/Form.h"

namespace dotasm::isa {

struct DecoderPage {
  uint16_t FirstEntry, Mask;
  uint8_t Shift;
};

/// Indices into forms(). A dual instruction's second half has its own index.
llvm::ArrayRef<uint16_t> candidateForms(Family F, bool SecondHalf,
                                        uint32_t Word);

} // namespace dotasm::isa

#endif // DOTASM_ISA_DECODERINDEX_H
