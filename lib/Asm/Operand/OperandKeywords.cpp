#include "Operand/OperandKeywords.h"

#include "dotasm/Support/Spelling.h"

#include <array>

using namespace llvm;

namespace dotasm::assembler {
namespace {

/// Every symbol that is an operand is looked up here first, so a miss must be
/// cheap.
class KeywordTable {
public:
  KeywordTable() {
    for (const isa::SpecialRegister &R : isa::specialRegisters()) {
      add({R.Name, Keyword::Register, {}, 0, R.Regs});
      if (StringRef Short = R.Name;
          Short.consume_front("src_") && !Short.starts_with("flat"))
        add({Short, Keyword::Register, {}, 0, R.Regs});
    }
    for (unsigned Index = 0; Index < isa::NumModifiers; ++Index)
      addModifier(isa::Modifier(Index));
    for (const isa::Symbol &Pattern :
         isa::symbols(isa::SymbolGroup::DppPatterns))
      add({Pattern.Name,
           isa::dppArgumentRange(Pattern).second ? Keyword::Keyed
                                                 : Keyword::Flag,
           isa::Modifier::DppControl, Pattern.Value});
    add({"mul", Keyword::Keyed, isa::Modifier::OutputScale});
    add({"div", Keyword::Divide, isa::Modifier::OutputScale});
    add({"inst_offset", Keyword::Keyed, isa::Modifier::Offset});
    add({"off", Keyword::Off});
    add({"neg", Keyword::Neg});
    add({"abs", Keyword::Abs});
    add({"sext", Keyword::Sext});
    add({"lit", Keyword::Lit});
    add({"lit64", Keyword::Lit, {}, 1});
  }

  const Keyword *find(StringRef Name) const {
    for (unsigned Bucket = hash(Name); Buckets[Bucket]; ++Bucket) {
      const Keyword &K = Words[Buckets[Bucket] - 1];
      if (K.Name == Name || K.Name.equals_insensitive(Name))
        return &K;
    }
    return nullptr;
  }

  ArrayRef<Keyword> all() const { return {Words.data(), Count}; }

private:
  static constexpr unsigned MostWords = 160, Hashes = 512;

  static unsigned hash(StringRef Name) {
    return ((Name.front() | 0x20) * 37 + (Name.back() | 0x20) * 11 +
            Name.size() * 59) %
           Hashes;
  }

  void add(const Keyword &K) {
    unsigned Bucket = hash(K.Name);
    while (Buckets[Bucket])
      ++Bucket;
    Words.at(Count) = K;
    Buckets[Bucket] = ++Count;
  }

  void addModifier(isa::Modifier M) {
    const isa::ModifierSyntax &Syntax = isa::syntaxOf(M);
    if (M == isa::Modifier::DppControl || M == isa::Modifier::OutputScale)
      return;
    if (Syntax.Style != isa::ModifierStyle::AsFlag)
      return add({Syntax.Spelling, Keyword::Keyed, M});
    add({Syntax.Spelling, Keyword::Flag, M, 1, {}, Syntax.IsReserved});
    Negations[unsigned(M)] = "no" + Syntax.Spelling.str();
    add({Negations[unsigned(M)], Keyword::Flag, M, 0, {}, Syntax.IsReserved});
  }

  std::array<Keyword, MostWords> Words;
  std::array<uint8_t, Hashes + MostWords> Buckets = {};
  std::array<std::string, isa::NumModifiers> Negations;
  size_t Count = 0;
};

} // namespace

static const KeywordTable &keywords() {
  static const KeywordTable Table;
  return Table;
}

const Keyword *findKeyword(StringRef Name) { return keywords().find(Name); }

std::string suggestModifier(StringRef Name) {
  NearestName Nearest(Name);
  for (const Keyword &K : keywords().all())
    if (K.Kind == Keyword::Flag || K.Kind == Keyword::Keyed)
      Nearest.consider(K.Name);
  return Nearest.suggestion();
}

bool isReservedName(StringRef Name) {
  if (const Keyword *K = findKeyword(Name))
    return K->standsAlone() && K->IsReserved && K->Name == Name;
  unsigned Number = 0;
  return (Name.consume_front("v") || Name.consume_front("s") ||
          Name.consume_front("ttmp")) &&
         (Name.empty() || !Name.getAsInteger(10, Number));
}

} // namespace dotasm::assembler
