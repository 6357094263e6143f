#include "MC/KernelEmitter.h"

#include "MC/StandardSections.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;

namespace dotasm::assembler {

using codeobject::KernelDescriptor;

static constexpr unsigned HeadSize = KernelDescriptor::EntryOffsetPosition,
                          TailStart = HeadSize + sizeof(int64_t);

const MCExpr *KernelEmitter::distance(const MCSymbol &From,
                                      const MCSymbol &To) {
  return MCBinaryExpr::createSub(MCSymbolRefExpr::create(&To, Context),
                                 MCSymbolRefExpr::create(&From, Context),
                                 Context);
}

void KernelEmitter::alignEntry() {
  MCStreamer &Out = Object;
  if (!Out.getCurrentSectionOnly()->isText())
    Out.switchSection(Context.getELFSection(
        ".text", ELF::SHT_PROGBITS, ELF::SHF_ALLOC | ELF::SHF_EXECINSTR));
  if (!is_contained(CodeSections, Out.getCurrentSectionOnly()))
    CodeSections.push_back(Out.getCurrentSectionOnly());
  Object.align(Align(KernelDescriptor::CodeAlignment));
}

MCSymbol &KernelEmitter::defineEntry(StringRef Name) {
  StandardSections::needForName(Name, Context);
  MCSymbol *Entry = Context.getOrCreateSymbol(Name);
  for (MCSymbolAttr Attribute :
       {MCSA_Global, MCSA_Protected, MCSA_ELF_TypeFunction})
    Object.emitSymbolAttribute(Entry, Attribute);
  Object.emitLabel(Entry);
  return *Entry;
}

void KernelEmitter::endKernel(MCSymbol &Entry,
                              function_ref<void()> EmitDescriptor) {
  Object.pushSection();
  Object.switchSection(&Entry.getSection());
  MCSymbol *End = Context.createTempSymbol();
  Object.emitLabel(End);
  Object.emitELFSize(&Entry, distance(Entry, *End));

  Object.switchSection(
      Context.getELFSection(".rodata", ELF::SHT_PROGBITS, ELF::SHF_ALLOC));
  Object.align(Align(KernelDescriptor::Alignment));
  EmitDescriptor();
  Object.popSection();
}

void KernelEmitter::padCode(uint32_t Word, unsigned CacheLine, unsigned Lines) {
  MCStreamer &Out = Object;
  Out.pushSection();
  for (MCSection *Section : CodeSections) {
    Out.switchSection(Section);
    Object.align(Align(sizeof Word));
    Out.emitValueToAlignment(Align(CacheLine), Word, sizeof Word);
    for (unsigned I = 0; I < Lines * CacheLine; I += sizeof Word)
      Out.emitInt32(Word);
  }
  Out.popSection();
}

Position KernelEmitter::emitPart(ArrayRef<uint8_t> Bytes) {
  // The bytes may start a new fragment, so their place is known only now.
  Object.emitBytes(toStringRef(Bytes));
  Position End = Object.position();
  return {End.Fragment, uint32_t(End.Offset - Bytes.size())};
}

KernelEmitter::DescriptorBytes
KernelEmitter::emitDescriptor(StringRef Name,
                              const KernelDescriptor &Contents) {
  StandardSections::needForName(Name, Context);
  // The descriptor is as visible as the code. The code must not be preemptible,
  // since the distance to it is fixed when linking.
  auto *Code = static_cast<MCSymbolELF *>(Context.getOrCreateSymbol(Name));
  auto *Self =
      static_cast<MCSymbolELF *>(Context.getOrCreateSymbol(Name + ".kd"));
  Self->setBinding(Code->getBinding());
  Self->setOther(Code->getOther());
  Self->setVisibility(Code->getVisibility());
  Self->setType(ELF::STT_OBJECT);
  Self->setSize(MCConstantExpr::create(KernelDescriptor::Size, Context));
  if (Code->getVisibility() == ELF::STV_DEFAULT)
    Code->setVisibility(ELF::STV_PROTECTED);

  Kernels.push_back({Code, Contents.isWave64()});
  Object.emitLabel(Self);
  Position Head = emitPart(Contents.bytes().take_front(HeadSize));
  Object.emitValue(distance(*Self, *Code), sizeof(int64_t));
  return {Head, emitPart(Contents.bytes().drop_front(TailStart))};
}

void KernelEmitter::rewriteDescriptor(DescriptorBytes At,
                                      const KernelDescriptor &Contents) {
  auto Fill = [](Position Part, ArrayRef<uint8_t> Bytes) {
    copy(Bytes, const_cast<MCFragment *>(Part.Fragment)->getContents().begin() +
                    Part.Offset);
  };
  Fill(At.Head, Contents.bytes().take_front(HeadSize));
  Fill(At.Tail, Contents.bytes().drop_front(TailStart));
}

bool KernelEmitter::evaluateField(const MCExpr &E, int64_t &Value) {
  return E.evaluateKnownAbsolute(Value, Object.getAssembler());
}

void KernelEmitter::emitNote(ArrayRef<uint8_t> Note) {
  Object.pushSection();
  Object.switchSection(
      Context.getELFSection(".note", ELF::SHT_NOTE, ELF::SHF_ALLOC));
  Object.align(Align(4));
  Object.emitBytes(toStringRef(Note));
  Object.popSection();
}

} // namespace dotasm::assembler
