#include "Model.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/TableGen/Error.h"

#include <map>

using namespace llvm;

namespace dotasm::tblgen {

std::vector<const Record *> defsInOrder(const RecordKeeper &Records,
                                        StringRef Class) {
  std::vector<const Record *> Defs = Records.getAllDerivedDefinitions(Class);
  sort(Defs, LessRecordByID());
  return Defs;
}

BitList bitsOf(const Record *Field) {
  std::vector<int64_t> Pieces = Field->getValueAsListOfInts("Pieces");
  BitList Bits;
  for (unsigned I = 0; I < Pieces.size() && Pieces[I] != None; I += 2) {
    int High = Pieces[I], Low = Pieces[I + 1];
    if (Low < 0 || Low > High || High >= int(32 * Words::Most) ||
        High / 32 != Low / 32)
      PrintFatalError(Field, "bits " + Twine(High) + ":" + Twine(Low) +
                                 " are not a range within one word");
    append_range(Bits, seq_inclusive(Low, High));
  }
  return Bits;
}

bool lists(const Record *R, StringRef Field, StringRef Name) {
  return any_of(R->getValueAsListOfDefs(Field),
                [&](const Record *Item) { return Item->getName() == Name; });
}

static StringRef nameIn(const Record *R, StringRef Field) {
  return R->getValueAsDef(Field)->getName();
}

bool OperandModel::isOptional() const {
  return Operand->getValueAsBit("Optional") ||
         nameIn(Slot, "Coded") == "ImpliedVcc";
}

/// The element for a family of an instruction's list that has one for each.
static const Init *ofEdition(const Record *Instruction, StringRef Field,
                             const Record *Family) {
  return Instruction->getValueAsListInit(Field)->getElement(
      Family->getValueAsInt("Column"));
}

StringRef FormModel::name() const {
  return cast<StringInit>(ofEdition(Instruction, "Spellings", Family))
      ->getValue();
}

std::vector<StringRef> FormModel::otherNames() const {
  std::vector<StringRef> Names;
  for (const Init *Name :
       *cast<ListInit>(ofEdition(Instruction, "OtherSpellings", Family)))
    Names.push_back(cast<StringInit>(Name)->getValue());
  return Names;
}

bool FormModel::is(StringRef Trait) const {
  return lists(Instruction, "Traits", Trait);
}

bool FormModel::has(StringRef Feature) const {
  return lists(Family, "Features", Feature);
}

bool FormModel::isSecondHalf() const {
  return nameIn(Encoding, "Kind") == "VopdY";
}

static ProcessorSet processorsWithFeature(const RecordKeeper &Records,
                                          StringRef Feature) {
  ProcessorSet Set = 0;
  for (auto [Index, P] : enumerate(defsInOrder(Records, "Processor")))
    Set |= ProcessorSet(lists(P, "Features", Feature)) << Index;
  return Set;
}

ProcessorSet processorsWith(const Record *Available, const Record *Family) {
  if (!lists(Available, "Families", Family->getName()))
    return 0;
  ProcessorSet Set = 0;
  for (auto [Index, P] :
       enumerate(defsInOrder(Available->getRecords(), "Processor")))
    if (P->getValueAsDef("Generation") == Family &&
        all_of(Available->getValueAsListOfDefs("Requires"),
               [P = P](const Record *Feature) {
                 return lists(P, "Features", Feature->getName());
               }))
      Set |= ProcessorSet(1) << Index;
  return Set;
}

namespace {

/// Lays one instruction out in one encoding.
class FormBuilder {
public:
  explicit FormBuilder(FormModel &F) : F(F) {}

  void build() {
    fillUnused();
    placeIdentity();
    placeOperands(F.Instruction->getValueAsDag("Operands"));
    placeOperands(F.Encoding->getValueAsDag("Adds"));
    for (const Record *Setting : F.Encoding->getValueAsListOfDefs("Settings"))
      placeModifier(Setting);
    placeHalves();
    for (const Record *Field : F.Encoding->getValueAsListOfDefs("Foreign"))
      claim(bitsOf(Field), "the other half", F.Free);
  }

private:
  [[noreturn]] void refuse(const Twine &Message) const {
    PrintFatalError(F.Instruction,
                    F.name() + " on " + F.Family->getName() + ": " + Message);
  }

  void write(ArrayRef<int> Bits, int64_t Value) {
    for (auto [Index, Bit] : enumerate(Bits))
      F.Base.set(Bit, Value >> Index & 1);
  }

  void claim(ArrayRef<int> Bits, StringRef What, Words &Mask) {
    for (int Bit : Bits) {
      if (Bit >= 32 * F.Encoding->getValueAsInt("Words"))
        refuse(What + " has bit " + Twine(Bit) + ", past the last word");
      if (!Owners[Bit].empty())
        refuse(What + " overlaps " + Owners[Bit] + " at bit " + Twine(Bit));
      Owners[Bit] = What;
      Mask.set(Bit);
    }
  }

  void fix(const Record *Field, int64_t Value, StringRef What) {
    BitList Bits = bitsOf(Field);
    if (Value < 0 || Value >> Bits.size())
      refuse(What + " 0x" + utohexstr(Value, true) + " does not fit in " +
             Twine(Bits.size()) + " bits");
    claim(Bits, What, F.Identity);
    write(Bits, Value);
  }

  void fillUnused() {
    for (const Record *Slot : F.Encoding->getValueAsListOfDefs("Slots"))
      if (int64_t Value = Slot->getValueAsInt("Unused"))
        write(bitsOf(Slot->getValueAsDef("Bits")), Value);
    for (const Record *Setting : F.Encoding->getValueAsListOfDefs("Settings"))
      if (int64_t Value = Setting->getValueAsInt("Default"))
        write(bitsOf(Setting->getValueAsDef("Bits")), Value);
  }

  void placeIdentity() {
    for (const Record *Mark : F.Encoding->getValueAsListOfDefs("Marks"))
      fix(Mark->getValueAsDef("Bits"), Mark->getValueAsInt("Value"),
          "the encoding's mark");
    fix(F.Encoding->getValueAsDef("Opcode"), F.Opcode, "opcode");
    if (F.is("AllBitsFixed"))
      F.Identity.Word[0] = ~0U;
  }

  /// Whether a field of that coding and width has a code for Accept.
  static bool canHold(StringRef Coding, size_t Width, StringRef Accept) {
    if (Accept == "TheWordOff" || Coding == "SdwaSource" ||
        Coding == "LiteralWord")
      return true;
    if (Coding.contains("Vgpr") || Coding == "OtherParity")
      return Accept == "AVgpr";
    if (Coding == "ImpliedVcc")
      return Accept == "AnSgpr";
    if (Accept == "AVgpr" || Accept == "LdsDirect")
      return Width == 9;
    return (Coding == "SourceCode" && Width >= 8) ||
           !is_contained({"AStatus", "AnInline", "ALiteral"}, Accept);
  }

  void placeOperands(const DagInit *Operands) {
    const DagInit *Replaces = F.Encoding->getValueAsDag("Replaces");
    for (unsigned I = 0; I < Operands->getNumArgs(); ++I) {
      StringRef Name = Operands->getArgNameStr(I);
      std::optional<unsigned> Other = Replaces->getArgNo(Name);
      const Init *Operand =
          Other ? Replaces->getArg(*Other) : Operands->getArg(I);
      placeOperand(cast<DefInit>(Operand)->getDef(), Name);
    }
  }

  void allowWideLiteral(OperandModel &Model) const {
    const RecordKeeper &Records = F.Family->getRecords();
    if (F.has("WideLiterals") &&
        Model.Operand->getValueAsDef("ValueType")->getValueAsInt("Width") ==
            64 &&
        is_contained(Model.Accepts, Records.getDef("ALiteral")))
      Model.Accepts.push_back(Records.getDef("AWideLiteral"));
  }

  void placeOperand(const Record *Operand, StringRef SlotName) {
    std::vector<const Record *> Slots =
        F.Encoding->getValueAsListOfDefs("Slots");
    auto Found = find_if(Slots, [&](const Record *Slot) {
      return Slot->getValueAsString("Name") == SlotName;
    });
    if (Found == Slots.end())
      refuse("the encoding has no slot for $" + SlotName);
    const Record *Slot = *Found;

    OperandModel Model{Operand, Slot};
    Model.Role = (Operand->isValueUnset("Plays") ? Slot : Operand)
                     ->getValueAsDef("Plays");
    for (const OperandModel &Other : F.Operands)
      if (Other.Role == Model.Role)
        refuse("two operands play " + Model.Role->getName());

    BitList Bits = bitsOf(Slot->getValueAsDef("Bits"));
    for (const Record *Accept : Operand->getValueAsListOfDefs("Accepts"))
      if (!lists(Slot, "Refuses", Accept->getName()) &&
          canHold(nameIn(Slot, "Coded"), Bits.size(), Accept->getName()) &&
          (Accept->getName() != "LdsDirect" || F.has("LdsDirectSource")))
        Model.Accepts.push_back(Accept);
    allowWideLiteral(Model);
    // Whatever is in the result's field has the result's bank.
    bool KeepsBank =
        Operand->isValueUnset("Plays") || nameIn(Slot, "Plays") == "Dst";
    Model.Bank = (KeepsBank ? Slot : Model.Role)->getValueAsInt("Bank");
    if (nameIn(Slot, "Coded") == "RepeatedVgpr")
      Bits = {Bits.back()};

    // A hidden operand is another view of a field that has its owner.
    if (!Operand->getValueAsBit("Hidden")) {
      claim(Bits, SlotName, F.Free);
      write(Bits, 0);
      auto Flag = [&](StringRef Wanted, StringRef Position) -> int {
        int Bit = Slot->getValueAsInt(Position);
        if (Bit == None || !Operand->getValueAsBit(Wanted))
          return None;
        claim(Bit, Position, F.Free);
        return Bit;
      };
      Model.NegBit = Flag("Negates", "NegBit");
      Model.AbsBit = Flag("TakesAbs", "AbsBit");
      Model.SextBit = Flag("Extends", "SextBit");
    }
    F.Operands.push_back(std::move(Model));
  }

  bool wants(const Record *Setting) const {
    if (Setting->getValueAsBit("FloatResult") &&
        !F.Operands.front()
             .Operand->getValueAsDef("ValueType")
             ->getValueAsBit("IsFloat"))
      return false;
    StringRef Name = nameIn(Setting, "Sets");
    return Setting->getValueAsBit("Always") ||
           lists(F.Instruction, "Modifiers", Name) ||
           is_contained(*cast<ListInit>(ofEdition(F.Instruction,
                                                  "OtherModifiers", F.Family)),
                        Setting->getValueAsDef("Sets")->getDefInit());
  }

  void placeModifier(const Record *Setting) {
    if (!wants(Setting))
      return;
    for (const Record *Own : F.Instruction->getValueAsListOfDefs("Overrides"))
      if (Own->getValueAsDef("Sets") == Setting->getValueAsDef("Sets"))
        Setting = Own;

    BitList Bits = bitsOf(Setting->getValueAsDef("Bits"));
    if (Setting->getValueAsBit("PerSource")) {
      size_t Sources = count_if(F.Operands, [](const OperandModel &Operand) {
        return Operand.Role->getName().starts_with("Src");
      });
      Bits.erase(Bits.begin() + Sources, Bits.begin() + 3);
    }
    int64_t All = maskTrailingOnes<uint64_t>(Bits.size());
    ModifierModel Model{Setting, Bits, Setting->getValueAsInt("Default") & All,
                        0, Setting->getValueAsInt("Max")};
    if (Setting->getValueAsBit("IsSigned")) {
      Model.Min = minIntN(Bits.size());
      Model.Max = maxIntN(Bits.size());
    } else if (Model.Max == None) {
      Model.Max = All;
    }
    claim(Bits, Setting->getValueAsDef("Sets")->getValueAsString("Spelling"),
          F.Free);
    write(Bits, Model.Default + Setting->getValueAsInt("Bias"));
    F.Modifiers.push_back(std::move(Model));
  }

  /// The bit that picks a half is a part of the operand's field or of op_sel.
  /// A family without names for halves can pick only where it has op_sel.
  void placeHalves() {
    for (OperandModel &Model : F.Operands) {
      int Bit = Model.Slot->getValueAsInt("HighBit");
      if (Bit == None || nameIn(Model.Operand, "Uses") != "ChosenHalf" ||
          (Owners[Bit].empty() && !F.has("HalfRegisterNames")))
        continue;
      Model.HighBit = Bit;
      F.Free.set(Bit);
    }
  }

  FormModel &F;
  std::array<StringRef, 32 * Words::Most> Owners;
};

} // namespace

/// A record's DPP and SDWA forms overlap its plain one, whose source refuses
/// the codes that announce them, and a prefix overlaps the instructions that
/// begin with it. Any other overlap is a mistake.
static void refuseAmbiguities(ArrayRef<FormModel> Forms) {
  struct Pattern {
    Words Mask, Value;
    ProcessorSet Processors;
    const FormModel *Form;

    bool differsFrom(const Pattern &Other) const {
      for (unsigned I = 0; I < Words::Identifying; ++I)
        if ((Value.Word[I] ^ Other.Value.Word[I]) & Mask.Word[I] &
            Other.Mask.Word[I])
          return true;
      return false;
    }
  };
  std::map<std::pair<const Record *, bool>, std::vector<Pattern>> Tables;
  for (const FormModel &F : Forms) {
    if (F.is("AliasOnly"))
      continue;
    Pattern New{F.Identity, F.Base, F.Processors, &F};
    std::vector<Pattern> &Table = Tables[{F.Family, F.isSecondHalf()}];
    for (const Pattern &Old : Table) {
      if (Old.differsFrom(New) || !(Old.Processors & New.Processors) ||
          (Old.Form->Instruction == F.Instruction && Old.Mask != New.Mask) ||
          (Old.Mask.Word[2] && F.Encoding->getValueAsInt("Words") == 2))
        continue;
      PrintError(F.Instruction, F.name() + " and " + Old.Form->name() +
                                    " decode alike on " + F.Family->getName());
      PrintFatalNote(Old.Form->Instruction, "the other is here");
    }
    Table.push_back(New);
  }
}

std::vector<FormModel> buildForms(const RecordKeeper &Records) {
  std::vector<FormModel> Forms;
  std::vector<const Record *> Families = defsInOrder(Records, "Family");
  ProcessorSet WithWideDpp = processorsWithFeature(Records, "WideRowShare");
  for (auto [Index, Instruction] :
       enumerate(defsInOrder(Records, "Instruction"))) {
    for (const Record *Family : Families) {
      int64_t Opcode =
          cast<IntInit>(ofEdition(Instruction, "Opcodes", Family))->getValue();
      if (Opcode == None)
        continue;
      ProcessorSet WithRecord = processorsWith(Instruction, Family);
      for (const Record *Encoding :
           Instruction->getValueAsListOfDefs("Encodings")) {
        ProcessorSet Processors = WithRecord;
        if (StringRef Kind = nameIn(Encoding, "Extended");
            lists(Instruction, "Without", Kind))
          Processors &= Kind == "Dpp16" && Instruction->getValueAsBit("WideDpp")
                            ? WithWideDpp
                            : 0;
        if (!Processors || !lists(Encoding, "Families", Family->getName()))
          continue;
        Forms.push_back({Instruction, Encoding, unsigned(Index), Family,
                         Opcode + Encoding->getValueAsInt("OpcodeOffset"),
                         Processors});
        FormBuilder(Forms.back()).build();
      }
    }
  }
  refuseAmbiguities(Forms);
  return Forms;
}

} // namespace dotasm::tblgen
