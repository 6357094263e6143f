// Prints mnemonics and operands.

#include "dotasm/ISA/Printer.h"

#include "Constants.h"
#include "ImageOperands.h"
#include "OperandCodes.h"
#include "Print/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::isa {
namespace {

class HalfPrinter {
public:
  HalfPrinter(std::string &Out, const Instruction &I, const Target &T,
              const Substitutes &Names)
      : Out(Out), I(I), F(I.form()), T(T), Names(Names) {}

  void print() {
    // Most operands are bare registers. They gather here, since each append to
    // a string costs as much as spelling one.
    char Pending[UINT8_MAX + (NumRoles + 1) * (MaxRegisterText + 2)];
    char *End = llvm::copy(F.suffix(), llvm::copy(F.name(), Pending));
    bool NeedsComma = false;
    auto Separate = [&] {
      if (std::exchange(NeedsComma, true))
        *End++ = ',';
      *End++ = ' ';
    };
    auto Flush = [&] {
      Out.append(Pending, std::exchange(End, Pending) - Pending);
    };
    for (const OperandInfo &Info : F.operands()) {
      if (Info.Hidden)
        continue;
      if (RegRange Bare = bareRegisters(Info); Bare.Count) {
        Separate();
        End = writeRegister(End, Bare);
        continue;
      }
      Operand Op = I.operand(Info);
      if (Info.Optional && (!Op || (Op.Kind == Operand::Number && !Op.Value)))
        continue;
      Separate();
      Flush();
      printOperand(Info, Op);
      NeedsComma = Info.Written != Notation::ExportTarget;
    }
    Flush();
    if (F.NumModifiers)
      appendModifiers(Out, I, *T.Cpu, Skipped);
  }

private:
  /// Empty unless the operand is written as its registers and nothing else.
  RegRange bareRegisters(const OperandInfo &Info) const {
    if (Info.Size != Sizing::ByType || Info.HighBit != NoBit ||
        Info.Written == Notation::RegisterOrOffset ||
        testBit(I.Words, Info.NegBit) || testBit(I.Words, Info.AbsBit) ||
        testBit(I.Words, Info.SextBit))
      return {};
    unsigned Code = operandCode(I, Info);
    if (!isRegisterCode(Code))
      return {};
    return I.banked({Reg(Code), Info.Registers[I.Wave64]}, Info);
  }

  void printOperand(const OperandInfo &Info, const Operand &Op) {
    if (!Op) {
      Out += "off";
    } else if (Op.Kind == Operand::Number) {
      if (Info.Written == Notation::BranchTarget && !Names.BranchTarget.empty())
        Out += Names.BranchTarget;
      else
        appendInNotation(
            Out, Info.Bits.width() == 16 ? uint16_t(Op.Value) : Op.Value,
            Info.Written, *T.Cpu);
    } else if (Info.Written == Notation::RegisterOrOffset) {
      printScalarOffset(Op);
    } else if (isList(Info)) {
      printList(addressList(I, Info));
    } else {
      printWithSigns(Info, Op);
    }
  }

  void printList(ArrayRef<RegRange> List) {
    if (List.size() == 1)
      return appendRegister(Out, List.front());
    for (const RegRange &Regs : List) {
      Out += &Regs == List.data() ? "[" : ", ";
      appendRegister(Out, Regs);
    }
    Out += ']';
  }

  void printScalarOffset(const Operand &Op) {
    int32_t Offset = I.modifier(Modifier::Offset);
    if (Op.Regs.First != reg::Null || (!Offset && !showsZeroOffset()))
      return appendRegister(Out, Op.Regs);
    appendHex(Out, Offset);
    Skipped.add(Modifier::Offset);
  }

  /// A minus sign before a constant would be read as a part of it.
  void printWithSigns(const OperandInfo &Info, const Operand &Op) {
    bool NegCall = Op.Neg && !Op.Abs && !Op.isRegister();
    if (Op.Sext || Op.Neg)
      Out += Op.Sext ? "sext(" : NegCall ? "neg(" : "-";
    if (Op.Abs)
      Out += '|';
    if (Op.isRegister())
      printRegister(Info, Op);
    else if (Op.Kind == Operand::Inline)
      printInline(operandCode(I, Info), Info);
    else
      printLiteral(Info);
    if (Op.Abs)
      Out += '|';
    if (Op.Sext || NegCall)
      Out += ')';
  }

  void printRegister(const OperandInfo &Info, const Operand &Op) {
    appendRegister(Out, Op.Regs);
    if (Info.HighBit != NoBit && Op.isVgpr() && namesHalves())
      Out += Op.Half == Part::HighHalf ? ".h" : ".l";
  }

  bool showsZeroOffset() const {
    const ModifierInfo *Offset = F.modifier(Modifier::Offset);
    return Offset && Offset->Shown;
  }

  /// LLVM 22 writes `.l` and `.h` for GFX11 and not for GFX12, where we write
  /// them only if nothing else can say which half is meant.
  bool namesHalves() const {
    if (!F.has(Feature::HalvesByOpSel))
      return F.has(Feature::HalfRegisterNames);
    return !F.HasModifiers.has(Modifier::OpSel) &&
           any_of(F.operands(), [&](const OperandInfo &Info) {
             return I.operand(Info).Half == Part::HighHalf;
           });
  }

  void printInline(unsigned Code, const OperandInfo &Info) {
    static constexpr StringLiteral Floats[] = {"0.5",  "-0.5", "1.0",
                                               "-1.0", "2.0",  "-2.0",
                                               "4.0",  "-4.0", "0.15915494"};

    if (Code < code::FirstFloat)
      return appendNumber(Out, inlineValue(Code, ConstantKind::ConstI64));
    // Here "1.0" would mean 1.0 in the low half alone, which takes a literal.
    if (Info.Constants == ConstantKind::ConstF16Twice)
      return appendHex(Out, inlineValue(Code, Info.Constants));
    Out += Floats[Code - code::FirstFloat];
    if (Code == code::LastFloat && constantWidth(Info.Constants) == 64)
      Out += "309189532";
  }

  void printLiteral(const OperandInfo &Info) {
    if (!Names.Literal.empty()) {
      Out += Names.Literal;
      return;
    }
    WrittenOperand W =
        spellLiteral(I, Info).value_or(WrittenOperand{.Value = I.literal()});
    if (Info.Written == Notation::SmallDecimal)
      if (auto Code = inlineCode(W.Value, Info.Constants);
          Code && *Code < code::FirstFloat)
        return printInline(*Code, Info);
    if (W.ForceLiteral)
      Out += W.ForceWide ? "lit64(" : "lit(";
    if (isWideLiteral(I, Info))
      Out += "0x" + utohexstr(W.Value, /*LowerCase=*/true);
    else
      appendHex(Out, W.Value);
    if (W.ForceLiteral)
      Out += ')';
  }

  std::string &Out;
  const Instruction &I;
  const Form &F;
  const Target &T;
  const Substitutes &Names;
  ModifierSet Skipped;
};

} // namespace

void print(std::string &Out, const Instruction &I, const Target &T,
           const Substitutes &Names) {
  HalfPrinter(Out, I, T, Names).print();
  if (!I.isDual())
    return;
  Out += " :: ";
  Instruction Second = I.second();
  HalfPrinter(Out, Second, T, Names).print();
}

std::string toString(const Instruction &I, const Target &T) {
  std::string Text;
  print(Text, I, T);
  return Text;
}

} // namespace dotasm::isa
