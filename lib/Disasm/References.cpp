#include "References.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace dotasm::codeobject;
using dotasm::isa::Operation;

namespace dotasm::disasm {

static const Relocation *findRelocation(const Section &S, uint64_t Offset) {
  auto Found = partition_point(
      S.Relocations, [&](const Relocation &R) { return R.Offset < Offset; });
  return Found != S.Relocations.end() && Found->Offset == Offset ? &*Found
                                                                 : nullptr;
}

const Relocation *ReferenceFinder::relocationAt(uint64_t Offset) const {
  return findRelocation(Home, Offset);
}

/// "name@rel32@lo+8"
static std::string text(const Labels::Expression &E, StringRef Specifier = {}) {
  if (E.Name.empty())
    return itostr(E.Addend);
  return (E.Name + Specifier + signedTerm(E.Addend)).str();
}

void ReferenceFinder::followPc(const isa::Instruction &I, uint64_t Offset) {
  constexpr uint64_t Window = 64;
  if (I.operation() == Operation::GetPc) {
    Pc = Offset + I.size();
    WindowEnd = Pc + Window;
    PcRegister = I.operand(isa::Role::Dst).Regs.First;
    LowHalf.reset();
    return;
  }
  if (I.form().Kind != isa::Format::Sop2 || !I.hasLiteral())
    return;
  isa::Operand First = I.operand(isa::Role::Src0);
  bool LiteralIsFirst = First.Kind == isa::Operand::Literal;
  isa::Operand Other = LiteralIsFirst ? I.operand(isa::Role::Src1) : First;
  auto Reads = [&](unsigned Register) {
    return Other.isRegister() && Other.Regs.First == Register;
  };
  int32_t Literal = I.literal();
  uint64_t At = Offset + 4;
  bool Adds = I.operation() == Operation::Add && !Other.ValueType.isFloat();

  if (I.hasWideLiteral()) {
    if (Adds && Reads(PcRegister) && !LowHalf) {
      WindowEnd = 0;
      addDistance(At, Use::Whole,
                  (LiteralIsFirst ? First : I.operand(isa::Role::Src1)).Value);
    }
  } else if (Adds && Reads(PcRegister) && !LowHalf) {
    // Source can name a label only in a 64-bit sum's wide literal.
    if (Other.Regs.Count == 2 && I.form().has(isa::Feature::WideLiterals))
      return;
    LowHalf = Literal;
    addDistance(At, Use::Low, Literal);
  } else if (I.operation() == Operation::Subtract && Reads(PcRegister) &&
             !LiteralIsFirst && !LowHalf) {
    WindowEnd = 0;
    addDistance(At, Use::Subtracted, -int64_t(Literal));
  } else if (I.operation() == Operation::AddCarry && Reads(PcRegister + 1) &&
             LowHalf && Literal == *LowHalf >> 31) {
    WindowEnd = 0;
    addDistance(At, Use::High, *LowHalf);
  } else if (Adds && Offset == Pc && Other.Kind == isa::Operand::Inline &&
             Other.Value == 4) {
    // Generators write long branches with `s_add_i32 temporary, label, 4`.
    addDistance(At, Use::Low, int64_t(Literal) + 4, 4);
  }
}

void ReferenceFinder::followJump(const isa::Instruction &I, uint64_t Offset) {
  Pc = Offset + I.size();
  WindowEnd = 0;
  uint64_t Distance = I.operand(isa::Role::Src0).Value;
  if (Pc + Distance <= Home.Size && !relocationAt(Offset + 4))
    addDistance(Offset + 4, Use::Whole, Distance);
}

void ReferenceFinder::addDistance(uint64_t Offset, Use How, int64_t Distance,
                                  int64_t Bias) {
  if (relocationAt(Offset)) {
    if (How != Use::Subtracted && !Bias)
      PcOfLiteral[Offset] = Pc;
    return;
  }
  uint64_t Target = Pc + Distance;
  if (Target > Home.Size) {
    if (!Object.IsRelocatable && How != Use::Subtracted && !Bias)
      addLinked(Offset, How, Home.Address + Target);
    return;
  }
  Labels::Expression Place = Names.expressionFor(HomeIndex, Target);
  std::string To = text(Place);
  std::string From = Names.labelAt(HomeIndex, Pc).str();
  std::string Text = How == Use::Low || How == Use::Whole
                         ? To + "-" + From + signedTerm(-Bias)
                     : How == Use::High ? "(" + To + "-" + From + ")>>32"
                                        : From + "-(" + To + ")";
  Found.push_back(
      {Offset, How == Use::Whole ? 8U : 4U, Text, Text, {}, 0, Place.Name});
}

std::string ReferenceFinder::sincePc(uint64_t PcOffset) {
  return ("+(.+4-" + Names.labelAt(HomeIndex, PcOffset) + ")").str();
}

std::optional<Labels::Expression>
ReferenceFinder::expressionAt(uint64_t Address) {
  // Compilers fold constant indices into addresses, which may then lie outside
  // their section, so take the nearest.
  ArrayRef<uint32_t> Order = Object.ByAddress;
  size_t Next =
      partition_point(Order,
                      [&](uint32_t Index) {
                        return Object.Sections[Index].Address <= Address;
                      }) -
      Order.begin();
  constexpr size_t Neighbours = 3;
  uint64_t Shortest = 4096;
  uint32_t Nearest = 0;
  for (uint32_t Index :
       Order.take_front(Next + Neighbours).take_back(2 * Neighbours)) {
    const Section &S = Object.Sections[Index];
    uint64_t Distance = S.contains(Address) ? 0
                        : Address < S.Address
                            ? S.Address - Address
                            : Address - S.Address - S.Size + 1;
    if (Distance < Shortest && isPrinted(Object, S)) {
      Shortest = Distance;
      Nearest = Index;
    }
  }
  if (!Nearest)
    return std::nullopt;
  return Names.expressionFor(Nearest,
                             Address - Object.Sections[Nearest].Address);
}

StringRef ReferenceFinder::symbolInGot(const Section &Got, uint64_t Address) {
  const Relocation *Slot = findRelocation(Got, Address - Got.Address);
  if (!Slot)
    return {};
  if (Slot->Type != R_AMDGPU_RELATIVE64)
    return Slot->Addend ? StringRef() : Names.nameOf(Slot->Symbol);
  const Section *Holder = Object.sectionAt(Slot->Addend);
  if (!Holder || !isPrinted(Object, *Holder))
    return {};
  return Names.labelAt(Holder - Object.Sections.data(),
                       Slot->Addend - Holder->Address);
}

void ReferenceFinder::addLinked(uint64_t Offset, Use How, uint64_t Address) {
  const Section *S = Object.sectionAt(Address);
  bool InGot = S && S->Name == ".got";
  std::optional<Labels::Expression> Target =
      InGot ? Labels::Expression{symbolInGot(*S, Address), 0}
            : expressionAt(Address);
  if (!Target || Target->Name.empty())
    return;
  std::string Specifier = InGot ? "@gotpcrel32" : "@rel32";
  Specifier += How == Use::High ? "@hi" : "@lo";
  if (How == Use::Whole)
    Specifier = InGot ? "@gotpcrel" : "@rel64";
  int64_t Bias = Offset - Pc;
  Found.push_back({Offset, How == Use::Whole && !InGot ? 8U : 4U,
                   text({Target->Name, Target->Addend + Bias}, Specifier),
                   text(*Target, Specifier) + sincePc(Pc),
                   InGot ? Target->Name : StringRef(), Address, Target->Name});
}

void ReferenceFinder::visit(const Kernel &K) {
  constexpr unsigned Position = KernelDescriptor::EntryOffsetPosition;
  uint64_t Offset = K.DescriptorAddress - Home.Address + Position;
  if (!K.CodeSection || relocationAt(Offset) ||
      (Object.IsRelocatable && K.CodeSection != HomeIndex))
    return;
  const Section &Code = Object.Sections[K.CodeSection];
  if (!isPrinted(Object, Code))
    return;
  StringRef Entry = Names.entryOf(K);
  if (Entry.empty() || !K.Descriptor.isExpressible())
    Entry = Names.labelAt(K.CodeSection, K.CodeAddress - Code.Address);
  Found.push_back(
      {Offset, 8, text({Entry, Position}) + "-.", "", {}, 0, Entry});
}

Expected<Labels::Expression> ReferenceFinder::targetOf(const Relocation &R,
                                                       int64_t Bias) {
  if (R.Type == R_AMDGPU_RELATIVE64) {
    if (std::optional<Labels::Expression> Place = expressionAt(R.Addend))
      return *Place;
    return Labels::Expression{Names.labelAt(HomeIndex, 0),
                              int64_t(R.Addend - Home.Address)};
  }
  const Symbol &Sym = Object.Symbols[R.Symbol];
  uint64_t Addend = uint64_t(R.Addend) - Bias;
  if (StringRef Name = Names.nameOf(R.Symbol); !Name.empty())
    return Labels::Expression{Name, int64_t(Addend)};
  const Section *S = Object.sectionOf(Sym);
  if (S && isPrinted(Object, *S))
    return Names.expressionFor(Sym.SectionIndex,
                               Sym.Value - S->Address + Addend);
  if (!S && (R.Type == R_AMDGPU_ABS32 || R.Type == R_AMDGPU_ABS64))
    return Labels::Expression{{}, int64_t(Sym.Value + Addend)};
  return createStringError("section '" + Home.Name + "' refers at offset " +
                           Twine(R.Offset) +
                           " to something that is not loaded");
}

static StringRef specifierOf(uint32_t Type) {
  switch (Type) {
  case R_AMDGPU_ABS32_LO:
    return "@abs32@lo";
  case R_AMDGPU_ABS32_HI:
    return "@abs32@hi";
  case R_AMDGPU_REL32_LO:
    return "@rel32@lo";
  case R_AMDGPU_REL32_HI:
    return "@rel32@hi";
  case R_AMDGPU_REL64:
    return "@rel64";
  case R_AMDGPU_GOTPCREL:
    return "@gotpcrel";
  case R_AMDGPU_GOTPCREL32_LO:
    return "@gotpcrel32@lo";
  case R_AMDGPU_GOTPCREL32_HI:
    return "@gotpcrel32@hi";
  default:
    return "";
  }
}

Expected<Reference> ReferenceFinder::describe(const Relocation &R) {
  unsigned Size = relocationSize(R.Type);
  if (!Size)
    return createStringError("section '" + Home.Name +
                             "' has a relocation of the unknown type " +
                             Twine(R.Type));
  StringRef Specifier = specifierOf(R.Type);
  auto SavedPc = PcOfLiteral.find(R.Offset);
  bool FollowsPc = SavedPc != PcOfLiteral.end() && Specifier.contains("rel");
  int64_t Bias = FollowsPc ? R.Offset - SavedPc->second : 0;
  Expected<Labels::Expression> Target = targetOf(R, Bias);
  if (!Target)
    return Target.takeError();

  Reference Result = {R.Offset, Size, "", "", {}, 0, Target->Name};
  if (Specifier.starts_with("@got")) {
    Result.GotSymbol = Target->Name;
    Result.GotOrder = R.Symbol;
  }
  if (R.Type != R_AMDGPU_REL16)
    Result.AsData =
        text({Target->Name, int64_t(uint64_t(Target->Addend) + Bias)},
             Specifier) +
        (R.Type == R_AMDGPU_REL32 ? "-." : "");
  // As a literal, a bare name means its distance, never its address.
  if (R.Type == R_AMDGPU_REL16 || R.Type == R_AMDGPU_REL32 ||
      !Specifier.empty())
    Result.AsOperand =
        text(*Target, Specifier) + (FollowsPc ? sincePc(SavedPc->second) : "");
  else if (R.Type == R_AMDGPU_ABS64 && !Target->Name.empty())
    Result.AsOperand = text(*Target, "@abs64");
  return Result;
}

Expected<std::vector<Reference>> ReferenceFinder::finish() {
  for (const Relocation &R : Home.Relocations)
    if (Error E = describe(R).moveInto(Found.emplace_back()))
      return E;
  stable_sort(Found, [](const Reference &A, const Reference &B) {
    return A.Offset < B.Offset;
  });
  for (size_t I = 1; I < Found.size(); ++I)
    if (Found[I - 1].Offset + Found[I - 1].Size > Found[I].Offset)
      return createStringError("relocations overlap at offset " +
                               Twine(Found[I].Offset) + " of section '" +
                               Home.Name + "'");
  return std::move(Found);
}

} // namespace dotasm::disasm
