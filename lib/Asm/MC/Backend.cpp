#include "MC/Backend.h"

#include "Expr/Arithmetic.h"
#include "Reporter.h"

#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace dotasm::assembler {

namespace {

enum BranchOpcode : unsigned { PlainBranch, BranchThenNop, Room };

class BranchEmitter final : public MCCodeEmitter {
  void encodeInstruction(const MCInst &Branch, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &) const override {
    if (Branch.getOpcode() == Room)
      return;
    support::endian::write<uint32_t>(Bytes, Branch.getOperand(0).getImm(),
                                     endianness::little);
    if (Branch.getOpcode() == BranchThenNop)
      support::endian::write(Bytes, NopWord, endianness::little);
    Fixups.push_back(MCFixup::create(0, Branch.getOperand(1).getExpr(),
                                     BranchFixup, /*PCRel=*/true));
  }
};

class MeteredSize final : public MCTargetExpr {
public:
  MeteredSize(const MCExpr &Size, LayoutObserver &Observer)
      : Size(Size), Observer(Observer) {}

  const MCExpr &size() const { return Size; }

private:
  bool evaluateAsRelocatableImpl(MCValue &Result,
                                 const MCAssembler *Asm) const override {
    if (!Asm || !Asm->hasLayout())
      return Size.evaluateAsRelocatable(Result, Asm);
    Result = MCValue();
    return !Observer.mayGoOn(Size.getLoc()) ||
           Size.evaluateAsValue(Result, *Asm);
  }
  void printImpl(raw_ostream &, const MCAsmInfo *) const override {}
  void visitUsedExpr(MCStreamer &Streamer) const override {
    Streamer.visitUsedExpr(Size);
  }
  MCFragment *findAssociatedFragment() const override {
    return Size.findAssociatedFragment();
  }

  const MCExpr &Size;
  LayoutObserver &Observer;
};

class RelocationWriter final : public MCELFObjectTargetWriter {
public:
  RelocationWriter()
      : MCELFObjectTargetWriter(/*Is64Bit=*/true, ELF::ELFOSABI_AMDGPU_HSA,
                                ELF::EM_AMDGPU, /*HasRelocationAddend=*/true) {}

private:
  unsigned getRelocType(const MCFixup &Fixup, const MCValue &Target,
                        bool IsPCRel) const override;
};

class Backend final : public MCAsmBackend {
public:
  explicit Backend(LayoutObserver &Observer)
      : MCAsmBackend(endianness::little), Observer(Observer) {}

private:
  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return std::make_unique<RelocationWriter>();
  }

  std::optional<MCFixupKind> getFixupKind(StringRef Name) const override;
  std::optional<bool> evaluateFixup(const MCFragment &, MCFixup &Fixup,
                                    MCValue &Target, uint64_t &Value) override;
  void applyFixup(const MCFragment &F, const MCFixup &Fixup,
                  const MCValue &Target, uint8_t *Data, uint64_t Value,
                  bool IsResolved) override;
  bool checkBranch(const MCFragment &F, const MCFixup &Fixup,
                   const MCValue &Target);
  bool checkWidth(const MCFixup &Fixup, int64_t Value, unsigned Bits);
  bool fail(const MCFixup &Fixup, const Twine &Message) {
    getContext().reportError(Fixup.getLoc(), Message);
    return false;
  }

  bool mayNeedRelaxation(unsigned Opcode, ArrayRef<MCOperand>,
                         const MCSubtargetInfo &) const override {
    return Opcode == PlainBranch;
  }
  bool fixupNeedsRelaxationAdvanced(const MCFragment &, const MCFixup &Fixup,
                                    const MCValue &Target, uint64_t Distance,
                                    bool IsResolved) const override {
    // What the linker resolves may turn out to be 0x3f, so it is padded too.
    return Observer.mayGoOn(Fixup.getLoc()) && !Target.isAbsolute() &&
           (!IsResolved || int64_t(Distance) / 4 - 1 == 0x3f);
  }
  void relaxInstruction(MCInst &Branch,
                        const MCSubtargetInfo &) const override {
    Branch.setOpcode(BranchThenNop);
  }

  bool writeNopData(raw_ostream &OS, uint64_t Size,
                    const MCSubtargetInfo *) const override {
    OS.write_zeros(Size % 4);
    for (; Size >= 4; Size -= 4)
      support::endian::write(OS, NopWord, endianness::little);
    return true;
  }

  bool finishLayout() const override {
    Observer.laidOut();
    return false;
  }

  LayoutObserver &Observer;
};

} // namespace

unsigned RelocationWriter::getRelocType(const MCFixup &Fixup,
                                        const MCValue &Target,
                                        bool IsPCRel) const {
  for (const SpecifierInfo &Info : specifiers())
    if (uint32_t(Info.Kind) == Target.getSpecifier())
      return Info.Relocation;
  switch (Fixup.getKind()) {
  case BranchFixup:
    return ELF::R_AMDGPU_REL16;
  case LiteralFixup:
  case FK_Data_4:
  case FK_SecRel_4:
    return IsPCRel ? ELF::R_AMDGPU_REL32 : ELF::R_AMDGPU_ABS32;
  case WideLiteralFixup:
  case FK_Data_8:
    return IsPCRel ? ELF::R_AMDGPU_REL64 : ELF::R_AMDGPU_ABS64;
  }
  reportError(Fixup.getLoc(),
              "an address does not fit here; use .long or .quad");
  return ELF::R_AMDGPU_NONE;
}

std::optional<MCFixupKind> Backend::getFixupKind(StringRef Name) const {
#define ELF_RELOC(Relocation, Type)                                            \
  if (Name == #Relocation)                                                     \
    return FirstLiteralRelocationKind + (Type);
#include "llvm/BinaryFormat/ELFRelocs/AMDGPU.def"
#undef ELF_RELOC
  // The GNU assembler's names, which LLVM uses for `.cg_profile`.
  if (Name == "BFD_RELOC_NONE")
    return getFixupKind("R_AMDGPU_NONE");
  if (Name == "BFD_RELOC_32" || Name == "BFD_RELOC_64")
    return getFixupKind(("R_AMDGPU_ABS" + Name.take_back(2)).str());
  return std::nullopt;
}

/// LLVM's rule for a literal: a label counts from the literal's own address,
/// unless something is subtracted from it or it asks for an absolute part.
static bool isRelativeLiteral(const MCExpr &E) {
  if (const auto *Use = dyn_cast<MCSymbolRefExpr>(&E))
    return isRelative(Specifier(Use->getSpecifier()));
  if (const auto *Binary = dyn_cast<MCBinaryExpr>(&E);
      Binary && Binary->getOpcode() == MCBinaryExpr::Sub)
    return false;
  return any_of(operandsOf(E), [](const MCExpr *Operand) {
    return isRelativeLiteral(*Operand);
  });
}

std::optional<bool> Backend::evaluateFixup(const MCFragment &, MCFixup &Fixup,
                                           MCValue &Target, uint64_t &Value) {
  if (mc::isRelocation(Fixup.getKind()))
    return std::nullopt;

  // A specifier keeps LLVM from looking into a symbol that was set later.
  if (const MCSymbol *Symbol = Target.getAddSym();
      Symbol && Symbol->isVariable() && !Target.getSubSym()) {
    if (int64_t Number;
        Symbol->getVariableValue()->evaluateAsAbsolute(Number, *Asm)) {
      std::optional<int64_t> Part =
          partOf(Number + uint64_t(Target.getConstant()),
                 Specifier(Target.getSpecifier()));
      if (!Part)
        fail(Fixup, quote(Symbol->getName()) +
                        " is a number, and this specifier needs a label");
      Target = MCValue::get(Part.value_or(0));
    }
  }
  // A number means itself, however late it became known.
  if (Target.isAbsolute()) {
    Value = Target.getConstant();
    return true;
  }
  if (!Target.getAddSym()) {
    fail(Fixup, "the negative of an address cannot be stored");
    return true;
  }
  // LLVM's writer would look for its section.
  if (const MCSymbol *Symbol = Target.getAddSym();
      Symbol->isAbsolute() &&
      static_cast<const MCSymbolELF *>(Symbol)->getBinding() ==
          ELF::STB_LOCAL) {
    fail(Fixup,
         quote(Symbol->getName()) + " is a number, and a label is needed here");
    Target = MCValue();
    return true;
  }
  if ((Fixup.getKind() == LiteralFixup ||
       Fixup.getKind() == WideLiteralFixup) &&
      !Target.getSubSym() && isRelativeLiteral(*Fixup.getValue()))
    Fixup.setPCRel();
  return std::nullopt;
}

bool Backend::checkWidth(const MCFixup &Fixup, int64_t Value, unsigned Bits) {
  return isIntN(Bits, Value) || isUIntN(Bits, Value) ||
         fail(Fixup, doesNotFit(Value, Bits));
}

bool Backend::checkBranch(const MCFragment &F, const MCFixup &Fixup,
                          const MCValue &Target) {
  const MCSymbol *Label = Target.getAddSym();
  if (Target.getSubSym() || Target.getSpecifier())
    return fail(Fixup, "a branch goes to a label, or by a number of words");
  if (!Label || !Label->isInSection() || &Label->getSection() != F.getParent())
    return true;

  int64_t Bytes = Asm->getSymbolOffset(*Label) + Target.getConstant() -
                  (Asm->getFragmentOffset(F) + Fixup.getOffset() + 4);
  if (Bytes % 4)
    return fail(Fixup, "the branch target is not a whole number of words "
                       "away; put '.p2align 2' after the data between them");
  return isInt<16>(Bytes / 4) ||
         fail(Fixup, "the branch target is " + Twine(Bytes / 4) + " words (" +
                         Twine(Bytes) +
                         " bytes) away, but a branch reaches from -32768 to "
                         "32767 words (-131072 to 131068 bytes); jump with "
                         "s_getpc_b64 and s_setpc_b64, or put the instructions "
                         "between under '.auto branches'");
}

void Backend::applyFixup(const MCFragment &F, const MCFixup &Fixup,
                         const MCValue &Target, uint8_t *Data, uint64_t Value,
                         bool IsResolved) {
  MCFixupKind Kind = Fixup.getKind();
  if (Kind == BranchFixup && !checkBranch(F, Fixup, Target))
    return;
  IsResolved &= !Target.getSpecifier();
  if (!IsResolved)
    Observer.relocated(F, Fixup);
  maybeAddReloc(F, Fixup, Target, Value, IsResolved);
  if (mc::isRelocation(Kind))
    return;

  if (Kind == BranchFixup && !Target.isAbsolute())
    Value = (int64_t(Value) - 4) / 4;
  unsigned Bits = Kind == BranchFixup    ? 16
                  : Kind == LiteralFixup ? 32
                  : Kind == WideLiteralFixup
                      ? 64
                      : getFixupKindInfo(Kind).TargetSize;
  if (Bits && checkWidth(Fixup, Value, Bits))
    for (unsigned I = 0; I < Bits / 8; ++I)
      Data[I] = Value >> 8 * I;
}

std::unique_ptr<MCAsmBackend> createBackend(LayoutObserver &Observer) {
  return std::make_unique<Backend>(Observer);
}

std::unique_ptr<MCObjectWriter> createWriter(raw_pwrite_stream &OS) {
  return std::make_unique<ELFObjectWriter>(std::make_unique<RelocationWriter>(),
                                           OS, /*IsLittleEndian=*/true);
}

const MCExpr &meteredSize(const MCExpr &Size, LayoutObserver &Observer,
                          MCContext &Context) {
  return *MCUnaryExpr::createPlus(new (Context) MeteredSize(Size, Observer),
                                  Context, Size.getLoc());
}

const MCExpr *unmetered(const MCExpr *Size) {
  const auto *Wrapper = dyn_cast<MCUnaryExpr>(Size);
  return Wrapper
             ? &static_cast<const MeteredSize *>(Wrapper->getSubExpr())->size()
             : Size;
}

MCInst paddedBranch(uint32_t Word, const MCExpr &Target) {
  MCInst Branch;
  Branch.setOpcode(PlainBranch);
  Branch.addOperand(MCOperand::createImm(Word));
  Branch.addOperand(MCOperand::createExpr(&Target));
  return Branch;
}

MCInst emptyRoom() {
  MCInst Nothing;
  Nothing.setOpcode(Room);
  return Nothing;
}

std::unique_ptr<MCCodeEmitter> createBranchEmitter() {
  return std::make_unique<BranchEmitter>();
}

} // namespace dotasm::assembler
