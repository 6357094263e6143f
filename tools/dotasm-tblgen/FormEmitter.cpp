// Emits the forms and the table of mnemonics. Rows refer to each other by
// index, so that the tables need no relocation when a program starts.

#include "Emitters.h"

#include "dotasm/Support/Hashing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"

#include <map>

using namespace llvm;

namespace dotasm::tblgen {

std::string member(const Record *R, StringRef Field) {
  return R->getValue(Field)->getType()->getAsString() +
         "::" + R->getValueAsDef(Field)->getValueAsString("Member").str();
}

std::string fieldText(const BitList &Bits) {
  if (Bits.empty())
    return "{}";
  size_t Width = 1;
  while (Width < Bits.size() && Bits[Width] == Bits[Width - 1] + 1 &&
         Bits[Width] % 32)
    ++Width;
  return formatv("{{{0}, {1}, {2}, {3}}", Bits[0], Width,
                 Width < Bits.size() ? Bits[Width] : 0, Bits.size() - Width);
}

namespace {

/// Sequences of rows, each distinct one stored once.
class RowPool {
public:
  unsigned add(const std::vector<std::string> &Sequence) {
    auto [It, IsNew] = Starts.try_emplace(Sequence, Rows.size());
    if (IsNew)
      append_range(Rows, Sequence);
    return It->second;
  }
  void emit(raw_ostream &OS, StringRef Declaration) const {
    OS << Declaration << "[] = {\n  " << join(Rows, ",\n  ") << "\n};\n";
  }

private:
  std::map<std::vector<std::string>, unsigned> Starts;
  std::vector<std::string> Rows;
};

class FormEmitter {
public:
  explicit FormEmitter(const RecordKeeper &Records)
      : Records(Records), Forms(buildForms(Records)) {
    for (const auto &[Name, Class] : Records.getClasses())
      if (Class->hasDirectSuperClass(Records.getClass("Enum")))
        for (auto [Index, Member] : enumerate(defsInOrder(Records, Name)))
          Ordinals[Member] = Index;
    // A run then touches only its own family's pages of the table.
    stable_sort(Forms, [&](const FormModel &A, const FormModel &B) {
      return Ordinals.lookup(A.Family) < Ordinals.lookup(B.Family);
    });
  }

  void emit(raw_ostream &OS) {
    OS << "constexpr Form tables::Forms[] = {\n";
    for (const FormModel &F : Forms)
      emitForm(F, OS);
    OS << "};\n";
    emitMnemonics(OS);
    emitDecoderIndex(Records, Forms, OS);
    Operands.emit(OS, "constexpr OperandInfo tables::Operands");
    Modifiers.emit(OS, "constexpr ModifierInfo tables::Modifiers");
    OS << "constexpr char tables::Strings[] =\n" << Strings << "  \"\";\n";
  }

private:
  unsigned intern(StringRef Text) {
    auto [It, IsNew] = StringStarts.try_emplace(Text, StringSize);
    if (IsNew) {
      Strings += "  \"" + Text.str() + "\\0\"\n";
      StringSize += Text.size() + 1;
    }
    return It->second;
  }

  uint64_t setOf(ArrayRef<const Record *> Members) const {
    uint64_t Set = 0;
    for (const Record *Member : Members)
      Set |= uint64_t(1) << Ordinals.lookup(Member);
    return Set;
  }

  static std::string typeText(const Record *Type) {
    return formatv("{{{0}, {1}, {2}}", member(Type, "Kind"),
                   Type->getValueAsInt("Width"), Type->getValueAsInt("Count"));
  }

  static std::string wordsText(const Words &W, unsigned Count = Words::Most) {
    std::string Text;
    for (unsigned I = 0; I < Count; ++I)
      Text += (I ? ", 0x" : "{0x") + utohexstr(W.Word[I]);
    return Text + "}";
  }

  static bool takesPlainVgprs(const OperandModel &M, const FormModel &F) {
    bool IsTuple =
        M.Operand->getValueAsDef("ValueType")->getValueAsInt("Registers") > 1;
    return M.HighBit == None && !(IsTuple && F.has("AlignedVgprs")) &&
           M.Operand->getValueAsDef("Size")->getName() == "ByType" &&
           is_contained({"SourceCode", "VgprNumber"},
                        M.Slot->getValueAsDef("Coded")->getName()) &&
           any_of(M.Accepts,
                  [](const Record *A) { return A->getName() == "AVgpr"; });
  }

  std::string operandText(const OperandModel &M, const FormModel &F) const {
    const Record *Op = M.Operand, *Type = Op->getValueAsDef("ValueType");
    int64_t Wave32 = Type->getValueAsInt("Registers"), Wave64 = Wave32;
    if (Type->getValueAsDef("Kind")->getName() == "LaneMask")
      Wave64 = 2;
    else if (Op->getValueAsDef("Size")->getName() == "ByWaveSize")
      Wave64 = (Wave32 + 1) / 2;
    return formatv(
        "{{Role::{0}, {1}, {2}, {3}, {4}, {5}, {6}, {{{7}, {8}}, {19}, "
        "{9}, {10}, {11}, {12}, {{{13:x}}, {14}, {15}, {16}, {17}, "
        "{18}, {20}}",
        M.Role->getName(), member(M.Slot, "Coded"), member(Op, "Written"),
        member(Op, "Size"), member(Op, "Uses"), member(Type, "Constants"),
        typeText(Type), Wave32, Wave64, Op->getValueAsBit("IsRead"),
        Op->getValueAsBit("IsWritten"), Op->getValueAsBit("Hidden"),
        M.isOptional(), setOf(M.Accepts),
        fieldText(bitsOf(M.Slot->getValueAsDef("Bits"))), M.NegBit & 0xff,
        M.AbsBit & 0xff, M.SextBit & 0xff, M.HighBit & 0xff,
        takesPlainVgprs(M, F) ? Wave32 : 0xff, M.Bank == None ? 8 : 2 * M.Bank);
  }

  static std::string modifierText(const ModifierModel &M) {
    const Record *S = M.Setting;
    return formatv("{{{0}, {1}, {2}, {3}, {4}, {5}, {10}, {6}, {7}, {8}, {9}}",
                   member(S, "Sets"), member(S, "Written"),
                   S->getValueAsInt("Bias"), S->getValueAsBit("Shown"),
                   S->getValueAsBit("Required"), S->getValueAsBit("IsSigned"),
                   fieldText(M.Bits), M.Default, M.Min, M.Max,
                   S->getValueAsBit("Rotated"));
  }

  void emitForm(const FormModel &F, raw_ostream &OS) {
    const Record *I = F.Instruction, *E = F.Encoding;
    std::vector<std::string> OperandRows, ModifierRows;
    std::vector<std::string> OperandOf(
        Records.getAllDerivedDefinitions("Role").size(), "NoBit");
    unsigned Written = 0, Optional = 0;
    for (const OperandModel &M : F.Operands) {
      OperandOf[Ordinals.lookup(M.Role)] = utostr(OperandRows.size());
      OperandRows.push_back(operandText(M, F));
      if (M.Operand->getValueAsBit("Hidden"))
        continue;
      ++Written;
      Optional += M.isOptional();
    }
    uint64_t Has = 0, Needs = 0;
    for (const ModifierModel &M : F.Modifiers) {
      ModifierRows.push_back(modifierText(M));
      uint64_t Bit = setOf(M.Setting->getValueAsDef("Sets"));
      Has |= Bit;
      Needs |= M.Setting->getValueAsBit("Required") ? Bit : 0;
    }
    auto SetIn = [&](StringRef Field) {
      return setOf(I->getValueAsListOfDefs(Field));
    };
    // An instruction with one encoding and its DPP forms needs no "_e32".
    StringRef Suffix = E->getValueAsString("Suffix");
    if ((F.Operands.empty() && Suffix != "_e64") ||
        ((Suffix == "_e32" || Suffix == "_e64") && !hasBothLengths(F)))
      Suffix = "";

    OS << formatv("  // {0}{1}\n  {{{{{6:x}}, {{{7:x}}, {5:x}, {2}, {3}, {4}, ",
                  F.name(), Suffix, wordsText(F.Base),
                  wordsText(F.Identity, Words::Identifying), wordsText(F.Free),
                  F.Processors, Has, Needs);
    OS << intern(F.name()) << ", ";
    OS << intern(Suffix) << ", ";
    const Record *Does = I->getValueAsDef("Semantics"),
                 *Kind = E->getValueAsDef("Kind");
    OS << formatv(
        "{{{4:x}}, {0}, {1}, {2}, {3}, {5}, {6}, {7}, {8}, {9}, {10}, "
        "{11}, {{{12}},\n",
        F.RecordIndex, F.Opcode, Operands.add(OperandRows),
        Modifiers.add(ModifierRows),
        SetIn("Traits") | setOf(Does->getValueAsListOfDefs("Traits")) |
            (I->getValueAsBit("WideDpp")
                 ? setOf(Records.getDef("SharesRowsOnly"))
                 : 0),
        fieldText(bitsOf(E->getValueAsDef("Opcode"))), F.name().size(),
        OperandRows.size(), ModifierRows.size(), Written, Optional,
        E->getValueAsInt("Words"), join(OperandOf, ", "));
    std::string Class = !Does->isValueUnset("Class") ? member(Does, "Class")
                        : F.is("Transcendental")
                            ? "InstructionClass::Transcendental"
                            : member(Kind, "Class");
    OS << formatv(
        "   Family::{0}, {1}, {2}, {13}, {14}, {3}, {4}, {5}, {6}, "
        "{{{7:x}}, {{{8:x}}, {{{9:x}}, {10}, {11}, {12}, {{{15:x}}},\n",
        F.Family->getName(), member(E, "Kind"), member(E, "Extended"),
        member(I, "Semantics"), member(Does, "Flows"), member(I, "Condition"),
        I->getValueAsInt("Parameter"),
        SetIn("ImpliedReads") | SetIn("UnitReads"), SetIn("ImpliedWrites"),
        hasOwnCounter(F) ? 0 : SetIn("Events"), member(I, "Space"),
        member(I, "Access"), typeText(I->getValueAsDef("InMemory")),
        member(Kind, "Runs"), Class, SetIn("OwnCounters"));
  }

  static bool hasOwnCounter(const FormModel &F) {
    return any_of(F.Family->getValueAsListOfDefs("Counters"),
                  [&](const Record *Row) {
                    return Row->getValueAsInt("Limit") &&
                           lists(F.Instruction, "OwnCounters",
                                 Row->getValueAsDef("Which")->getName());
                  });
  }

  static bool hasBothLengths(const FormModel &F) {
    return any_of(F.Instruction->getValueAsListOfDefs("Encodings"),
                  [](const Record *E) {
                    return E->getValueAsString("Suffix") == "_e64";
                  });
  }

  static std::vector<StringRef> spellings(const FormModel &F) {
    std::vector<StringRef> Names = {F.name()};
    for (StringRef Name : F.otherNames())
      if (!is_contained(Names, Name))
        Names.push_back(Name);
    return Names;
  }

  void emitMnemonics(raw_ostream &OS) {
    struct Row {
      std::vector<unsigned> First, Count;
    };
    size_t NumFamilies = Records.getAllDerivedDefinitions("Family").size();
    std::map<StringRef, Row> Rows;
    for (auto [Index, F] : enumerate(Forms))
      for (StringRef Name : spellings(F)) {
        unsigned Family = Ordinals.lookup(F.Family);
        Rows[Name].First.resize(NumFamilies);
        Rows[Name].Count.resize(NumFamilies);
        unsigned &First = Rows[Name].First[Family];
        if (!Rows[Name].Count[Family]++)
          First = Index;
        if (Forms[First].Instruction != F.Instruction)
          PrintFatalError(F.Instruction, "two instructions are spelt " + Name +
                                             " on " + F.Family->getName());
      }

    // Open addressing; an entry is a row's index plus one.
    std::vector<unsigned> Buckets(PowerOf2Ceil(Rows.size() * 2 + 1));
    OS << "static constexpr Mnemonic MnemonicTable[] = {\n";
    unsigned Number = 0;
    for (const auto &[Name, R] : Rows) {
      OS << formatv("  {{{0}, {{{1}}, {{{2}}, {3}}, // {4}\n", intern(Name),
                    make_range(R.First.begin(), R.First.end()),
                    make_range(R.Count.begin(), R.Count.end()), Name.size(),
                    Name);
      uint32_t Bucket = MnemonicKey(Name).hash();
      while (Buckets[Bucket % Buckets.size()])
        ++Bucket;
      Buckets[Bucket % Buckets.size()] = ++Number;
    }
    OS << formatv("};\nstatic constexpr uint16_t MnemonicBuckets[] = {{{0}};\n",
                  make_range(Buckets.begin(), Buckets.end()));
  }

  const RecordKeeper &Records;
  std::vector<FormModel> Forms;
  DenseMap<const Record *, unsigned> Ordinals;
  RowPool Operands, Modifiers;
  StringMap<unsigned> StringStarts;
  std::string Strings;
  unsigned StringSize = 0;
};

} // namespace

void emitForms(const RecordKeeper &Records, raw_ostream &OS) {
  FormEmitter(Records).emit(OS);
}

} // namespace dotasm::tblgen
