#include "SymbolTables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::support::endian;

namespace dotasm::codeobject {

void SymbolTable::add(const Symbol &Sym, bool IsLocal) {
  Entries.push_back({&Sym, Sym.Name.empty() ? 0 : uint32_t(StringBytes)});
  if (!Sym.Name.empty())
    StringBytes += Sym.Name.size() + 1;
  NumLocals += IsLocal;
}

void SymbolTable::write(uint8_t *Table, uint8_t *Strings) const {
  for (auto [Position, E] : enumerate(Entries)) {
    const Symbol &Sym = *E.Sym;
    Elf64_Sym Record = {E.NameOffset,   0,
                        Sym.Visibility, uint16_t(Sym.SectionIndex),
                        Sym.Value,      Sym.Size};
    Record.setBindingAndType(
        Position < NumLocals ? uint8_t(STB_LOCAL) : Sym.Binding, Sym.Type);
    std::memcpy(Table + (Position + 1) * sizeof(Record), &Record,
                sizeof(Record));
    copy(Sym.Name, Strings + E.NameOffset);
  }
}

static uint32_t systemVHash(StringRef Name) {
  uint32_t Hash = 0;
  for (uint8_t C : Name) {
    Hash = (Hash << 4) + C;
    Hash ^= Hash >> 24 & 0xf0;
  }
  return Hash & 0x0fffffff;
}

void SymbolTable::writeHash(uint8_t *To) const {
  write32le(To, size());
  write32le(To + 4, size());
  uint8_t *Buckets = To + 8, *Chains = Buckets + 4 * size();
  for (uint32_t I = 1; I < size(); ++I) {
    uint8_t *Bucket = Buckets + 4 * (systemVHash((*this)[I].Name) % size());
    write32le(Chains + 4 * I, read32le(Bucket));
    write32le(Bucket, I);
  }
}

void SymbolTable::sortForHashing() {
  for (Entry &E : Entries) {
    E.GnuHash = djbHash(E.Sym->Name);
    NumHashed += !E.Sym->isUndefined();
  }
  auto Key = [&](const Entry &E) {
    return E.Sym->isUndefined() ? 0 : 1 + E.GnuHash % numBuckets();
  };
  stable_sort(Entries,
              [&](const Entry &A, const Entry &B) { return Key(A) < Key(B); });
}

/// The Bloom filter has at least 12 bits for each symbol.
uint32_t SymbolTable::numFilterWords() const {
  return NextPowerOf2(uint64_t(NumHashed) * 12 / 64);
}

uint64_t SymbolTable::gnuHashBytes() const {
  return 16 + 8 * uint64_t(numFilterWords()) + 4 * (numBuckets() + NumHashed);
}

void SymbolTable::writeGnuHash(uint8_t *To) const {
  constexpr uint32_t FilterShift = 26;
  uint32_t FirstHashed = size() - NumHashed;
  uint32_t Header[] = {numBuckets(), FirstHashed, numFilterWords(),
                       FilterShift};
  std::memcpy(To, Header, sizeof(Header));
  uint8_t *Filter = To + sizeof(Header);
  uint8_t *Buckets = Filter + 8 * numFilterWords();
  uint8_t *Chains = Buckets + 4 * numBuckets();

  ArrayRef<Entry> Hashed = ArrayRef(Entries).take_back(NumHashed);
  for (auto [I, E] : enumerate(Hashed)) {
    uint32_t Hash = E.GnuHash, Bucket = Hash % numBuckets();
    uint8_t *Word = Filter + 8 * (Hash / 64 % numFilterWords());
    write64le(Word, read64le(Word) | uint64_t(1) << Hash % 64 |
                        uint64_t(1) << (Hash >> FilterShift));
    if (!read32le(Buckets + 4 * Bucket))
      write32le(Buckets + 4 * Bucket, FirstHashed + I);
    bool EndsChain =
        I + 1 == NumHashed || Hashed[I + 1].GnuHash % numBuckets() != Bucket;
    write32le(Chains + 4 * I, (Hash & ~1U) | EndsChain);
  }
}

} // namespace dotasm::codeobject
