// The tables of forms and mnemonics, and the look-ups in them.

#include "DecoderIndex.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace dotasm::isa {

#include "Forms.inc"

ArrayRef<Form> forms() { return tables::Forms; }
ArrayRef<Mnemonic> mnemonics() { return MnemonicTable; }

const Mnemonic *findMnemonic(StringRef Name) {
  for (uint64_t Bucket = xxh3_64bits(Name);; ++Bucket) {
    unsigned Number = MnemonicBuckets[Bucket % std::size(MnemonicBuckets)];
    if (!Number)
      return nullptr;
    if (MnemonicTable[Number - 1].name() == Name)
      return &MnemonicTable[Number - 1];
  }
}

ProcessorSet Mnemonic::processors() const {
  ProcessorSet Set = 0;
  for (unsigned F = 0; F < NumFamilies; ++F)
    if (Count[F])
      Set |= tables::Forms[First[F]].Processors;
  return Set;
}

ArrayRef<uint16_t> candidateForms(Family F, bool SecondHalf, uint32_t Word) {
  unsigned Book = unsigned(F) * 2 + SecondHalf;
  const DecoderPage &Page =
      DecoderPages[Book << (32 - DecoderPageShift) | Word >> DecoderPageShift];
  const uint16_t *List =
      DecoderLists +
      DecoderEntries[Page.FirstEntry + (Word >> Page.Shift & Page.Mask)];
  return {List + 1, List[0]};
}

} // namespace dotasm::isa
