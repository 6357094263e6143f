#include "SectionPrinter.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace dotasm::codeobject;
using llvm::support::endian::read32le;

namespace dotasm::disasm {

void Listing::line(const Twine &Text) {
  SmallString<128> Buffer;
  Out.append("  ").append(Text.toStringRef(Buffer)) += '\n';
}

void Listing::setWaveSize(bool Wave64) {
  if (std::exchange(Target.Wave64, Wave64) != Wave64)
    line(".wavefront_size " + Twine(Target.waveSize()));
}

void Listing::setUsers(StringRef Kernels) {
  if (std::exchange(Users, Kernels) != Kernels)
    line(Kernels.empty() ? Twine(".registers_for")
                         : ".registers_for " + Kernels);
}

bool fitsBlock(const Outline &Plan, const Span &Descriptor,
               const Labels &Names) {
  const Kernel &K = *Descriptor.Describes;
  if (Names.entryOf(K).empty() || !K.Descriptor.isExpressible())
    return false;
  auto FirstFrom = [&](uint64_t Offset) {
    return partition_point(
        Plan.References, [&](const Reference &R) { return R.Offset < Offset; });
  };
  auto Inside = FirstFrom(Descriptor.Begin);
  return FirstFrom(Descriptor.Begin + KernelDescriptor::Size) - Inside == 1 &&
         Inside->Size == 8 &&
         Inside->Offset ==
             Descriptor.Begin + KernelDescriptor::EntryOffsetPosition;
}

void Listing::declare(StringRef Name, const Symbol &Sym, uint8_t Visibility) {
  // The linker makes hidden globals local.
  if (Sym.Binding == STB_WEAK)
    line(".weak " + Name);
  else if (!Sym.isLocal() ||
           (Visibility == STV_HIDDEN && !Object.IsRelocatable))
    line(".globl " + Name);
  constexpr StringRef Directives[] = {"", ".internal ", ".hidden ",
                                      ".protected "};
  if (Visibility != STV_DEFAULT)
    line(Directives[Visibility] + Name);
  if (Sym.Type == STT_FUNC || Sym.Type == STT_OBJECT)
    line(".type " + Name + (Sym.Type == STT_FUNC ? ",@function" : ",@object"));
}

namespace {
class SectionPrinter {
public:
  SectionPrinter(Listing &To, const Outline &Plan)
      : To(To), Out(To.Out), Plan(Plan), Home(*Plan.Contents),
        AllMarks(To.Names.marksOf(Plan.Index)), Marks(AllMarks),
        References(Plan.References), Lines(Plan.Lines) {}

  Error print() {
    // A kernel's or a descriptor's own alignment may say it all.
    if (Home.Alignment > 1 && alignmentOf(Plan.Spans.front()) != Home.Alignment)
      To.line(".p2align " + Twine(Log2_64(Home.Alignment)));
    for (const Span &S : Plan.Spans) {
      Current = &S;
      if (S.IsLeftOut) {
        skip(S);
        continue;
      }
      if (At == S.Begin)
        begin(S);
      while (At < S.End)
        if (Error E = S.IsCode ? printCode(S.End) : printData(S.End))
          return E;
    }
    if (Current->IsLeftOut)
      printEndPadding();
    printMarks(UINT64_MAX);
    return Error::success();
  }

private:
  // Labels and alignment.

  /// What the span's start must keep when the source is edited; 0 if nothing.
  uint64_t alignmentOf(const Span &S) const {
    uint64_t Wanted = S.Starts      ? KernelDescriptor::CodeAlignment
                      : S.Describes ? KernelDescriptor::Alignment
                                    : 0;
    return Wanted && Wanted <= Home.Alignment && S.Begin % Wanted == 0 ? Wanted
                                                                       : 0;
  }

  void printEnds() {
    while (!Marks.empty() && Marks.front().IsEnd &&
           Marks.front().Offset <= int64_t(At))
      printMark(Marks.consume_front());
  }

  void skip(const Span &S) {
    printEnds();
    while (!Marks.empty() && Marks.front().Offset < int64_t(S.End))
      LeftOut.insert(Marks.consume_front().Name);
    At = std::max(At, S.End);
  }

  /// Instruction prefetch must not run off the section's end.
  void printEndPadding() {
    uint64_t End = Home.isCode() ? alignDown(Home.Bytes.size(), 4) : 0;
    At = End;
    while (At && read32le(&Home.Bytes[At - 4]) == CodeEnd)
      At -= 4;
    printFill(End);
    At = Home.Size;
  }

  /// What follows a gap keeps the alignment that it had.
  uint64_t alignmentAfterGap(const Span &S) const {
    bool FollowsGap = &S != Plan.Spans.data() && (&S)[-1].IsLeftOut;
    return FollowsGap ? MinAlign(S.Begin, Home.Alignment) : 0;
  }

  void begin(const Span &S) {
    printEnds();
    if ((S.Starts || S.Describes) && At)
      Out += '\n';
    if (uint64_t Alignment = std::max(alignmentOf(S), alignmentAfterGap(S))) {
      if (uint32_t Word = Padding.value_or(fillWord()); Word != fillWord())
        To.line(".p2alignl " + Twine(Log2_64(Alignment)) + ", 0x" +
                utohexstr(Word, /*LowerCase=*/true));
      else
        To.line(".p2align " + Twine(Log2_64(Alignment)));
    }
    Padding.reset();
    if (S.IsCode)
      To.setWaveSize(S.Wave64);
    if (Home.isCode() && S.BeginsUnit && !S.Describes)
      To.setUsers(S.Users);
    if (S.Describes && fitsBlock(Plan, S, To.Names))
      printDescriptor(*S.Describes);
  }

  /// What `.p2align` pads this section with.
  uint32_t fillWord() const { return Home.isCode() ? Nop : 0; }

  void printMark(const Mark &M) {
    std::string Here = "." + signedTerm(uint64_t(M.Offset) - At);
    if (M.IsEnd && LeftOut.contains(M.Name))
      return;
    if (M.IsEnd)
      return To.line(".size " + M.Name + ", " + Here + "-" + M.Name);
    if (M.Sym) {
      if (M.Sym->Type != STT_NOTYPE && At && !Current->Starts &&
          !Current->Describes)
        Out += '\n';
      To.declare(M.Name, *M.Sym, visibilityOf(M));
      if (M.Sym->Size && !endsInSection(M, Home))
        To.line(".size " + M.Name + ", " + Twine(M.Sym->Size));
    }
    if (uint64_t(M.Offset) == At)
      Out.append(M.Name).append(":\n");
    else
      To.line(".set " + M.Name + ", " + Here);
  }

  /// `.amdhsa_kernel` gives the descriptor the visibility of the code, and only
  /// then makes the code protected.
  uint8_t visibilityOf(const Mark &M) const {
    const Kernel *K = Current->Starts;
    if (K && To.Names.entryOf(*K) == M.Name && K->Descriptor.isExpressible() &&
        M.Sym->Visibility == STV_PROTECTED &&
        To.Object.Symbols[K->DescriptorSymbol].Visibility == STV_DEFAULT)
      return STV_DEFAULT;
    return M.Sym->Visibility;
  }

  /// Prints the marks that come before offset End.
  void printMarks(uint64_t End) {
    while (!Marks.empty() &&
           (Marks.front().Offset < 0 || uint64_t(Marks.front().Offset) < End))
      printMark(Marks.consume_front());
  }

  /// How far the bytes from here on have no mark and no reference.
  uint64_t plainUntil(uint64_t End) const {
    if (!Marks.empty())
      End = std::min<uint64_t>(End, Marks.front().Offset);
    return References.empty() ? End : std::min(End, References.front().Offset);
  }

  /// Steps over what only aligns the next span, for begin() to print.
  bool skipPadding() {
    const Span *Next = Current + 1;
    uint64_t Size = Current->End - At;
    if (Current == &Plan.Spans.back() || Size >= alignmentOf(*Next) ||
        Size % 4 || plainUntil(Current->End) != Current->End)
      return false;
    uint32_t Word = read32le(&Home.Bytes[At]);
    if ((Word != fillWord() && Word != CodeEnd && Word != 0) ||
        repeats(Current->End) != Size / 4)
      return false;
    Padding = Word;
    At = Current->End;
    return true;
  }

  /// How many times the word at hand comes in a row, short of End.
  uint64_t repeats(uint64_t End) const {
    uint64_t Last = At;
    while (Last + 4 <= End &&
           read32le(&Home.Bytes[Last]) == read32le(&Home.Bytes[At]))
      Last += 4;
    return (Last - At) / 4;
  }

  // Code.

  /// The alignment that Size bytes of `s_nop` before the label at Target stand
  /// for, or 0. A single one may well be the cure of a hazard.
  uint64_t alignmentFor(uint64_t Target, uint64_t Size) const {
    constexpr uint64_t Least = 16;
    uint64_t Alignment = std::min(std::max(NextPowerOf2(Size), CacheLine),
                                  MinAlign(Target, Home.Alignment));
    unsigned Signs =
        (Size > 4) + Plan.LoopHeads[Target / 4] + (Alignment >= CacheLine);
    return Alignment > Size && Alignment >= Least && Signs >= 2 ? Alignment : 0;
  }

  /// Returns whether the bytes at hand were padding before a label.
  bool printLabelAlignment(uint64_t End) {
    if (At % 4 || End - At < 4 || read32le(&Home.Bytes[At]) != Nop ||
        At < NopsEnd)
      return false;
    NopsEnd = At + 4 * repeats(plainUntil(End));
    if (Marks.empty() || Marks.front().Offset != int64_t(NopsEnd) ||
        Marks.front().IsEnd)
      return false;
    uint64_t Alignment = alignmentFor(NopsEnd, NopsEnd - At);
    if (!Alignment)
      return false;
    To.line(".p2align " + Twine(Log2_64(Alignment)));
    At = NopsEnd;
    return true;
  }

  /// A loop that a compiler would align may have needed no padding.
  void keepLoopAligned() {
    if (Plan.AlignedLoopHeads[At / 4] && At != NopsEnd &&
        MinAlign(At, Home.Alignment) >= CacheLine &&
        !(At == Current->Begin && Current->BeginsUnit))
      To.line(".p2align " + Twine(Log2_64(CacheLine)));
  }

  Error printCode(uint64_t End) {
    keepLoopAligned();
    printMarks(At + 1);
    if (skipPadding() || printLabelAlignment(End))
      return Error::success();
    if (printPlainLines(End))
      return Error::success();

    ArrayRef<uint8_t> Code = Plan.codeAt(At, End);
    CodeItem Next = CodeItem::at(To.Target, Code);
    if (Next.Size == 4 &&
        (!Next.Decoded ||
         Next.Decoded->operation() == isa::Operation::Illegal) &&
        printFill(plainUntil(End)))
      return Error::success();

    uint64_t Stop = At + Next.Size;
    isa::Substitutes Names;
    bool IsInstruction = Next.Decoded &&
                         isPrintable(*Next.Decoded, To.Target) &&
                         findOperands(*Next.Decoded, Names);
    if (!IsInstruction && !References.empty() &&
        References.front().Offset < Stop) {
      while (At < Stop)
        if (Error E = printData(Stop))
          return E;
      return Error::success();
    }

    printMarks(Stop);
    size_t LineStart = Out.size();
    Out += "  ";
    if (IsInstruction) {
      appendInstruction(Out, *Next.Decoded, To.Target, Names);
    } else {
      appendData(Out, Code.take_front(Next.Size));
      appendReason(Out, Next, To.Target);
    }
    finishLine(LineStart, Next.Size);
    return Error::success();
  }

  /// Returns whether there were any. Near End, where padding may begin, it
  /// prints only one.
  bool printPlainLines(uint64_t End) {
    while (!Lines.empty() && Lines.front().Offset < At)
      Lines.consume_front();
    uint64_t Start = At, Limit = plainUntil(End);
    while (!Lines.empty() && Lines.front().Offset == At &&
           At + Lines.front().Text.Size <= Limit &&
           (At == Start || End - At >= KernelDescriptor::CodeAlignment)) {
      const LineCache::Line &Line = Lines.consume_front().Text;
      size_t LineStart = Out.size();
      Out += To.Lines.text(Line);
      finishLine(LineStart, Line.Size);
    }
    return At != Start;
  }

  void finishLine(size_t LineStart, unsigned Size) {
    if (To.ShowEncoding)
      appendEncoding(Out, LineStart,
                     (To.Object.IsRelocatable ? 0 : Home.Address) + At,
                     Home.Bytes.slice(At, Size));
    Out += '\n';
    At += Size;
  }

  /// Fails if a reference within the instruction is not one of its operands.
  bool findOperands(const isa::Instruction &I, isa::Substitutes &Names) {
    uint64_t Stop = At + I.size();
    if (!References.empty() && References.front().Offset < Stop) {
      const Reference &R = References.front();
      bool IsBranch = I.hasBranchTarget() && R.Offset == At && R.Size == 2;
      // A relocation of one word may fill the low half of a wide literal.
      uint64_t Literal = At + 4 * I.form().NumWords;
      bool IsLiteral = I.hasLiteral() && R.Offset == Literal &&
                       (Literal + R.Size == Stop ||
                        (R.Size == 4 && !I.Words[I.NumWords - 1])) &&
                       isa::takesSymbol(I);
      if (R.AsOperand.empty() || !(IsBranch || IsLiteral) ||
          (References.size() > 1 && References[1].Offset < Stop))
        return false;
      (IsBranch ? Names.BranchTarget : Names.Literal) = R.AsOperand;
      References.consume_front();
    } else if (I.hasBranchTarget()) {
      // Given a label, the assembler would pad this offset to avoid the bug.
      uint64_t Landing = I.branchTarget(At);
      if (Landing <= Home.Size &&
          (!To.Target.has(isa::Feature::BranchOffset3fBug) ||
           Landing != Stop + 4 * 0x3f))
        Names.BranchTarget = To.Names.find(Plan.Index, Landing);
    }
    return true;
  }

  // Data.

  Error printData(uint64_t End) {
    printMarks(At + 1);
    if (!References.empty() && References.front().Offset == At)
      return printReference(References.consume_front());
    End = plainUntil(End);
    if (Home.Type == SHT_NOBITS) {
      To.line(".zero " + Twine(End - At));
      At = End;
    } else if (!(Current->IsCode == Home.isCode() && skipPadding()) &&
               !printStrings(End)) {
      while (At < End)
        if (!printFill(End))
          printRow(End);
    }
    return Error::success();
  }

  Error printReference(const Reference &R) {
    if (R.AsData.empty())
      return createStringError("section '" + Home.Name +
                               "' has a branch's relocation at offset " +
                               Twine(At) + ", where there is no branch");
    printMarks(At + R.Size);
    To.line((R.Size == 8 ? ".quad " : ".long ") + Twine(R.AsData));
    At += R.Size;
    return Error::success();
  }

  bool printFill(uint64_t End) {
    constexpr uint64_t Shortest = 8;
    uint64_t Count = At % 4 ? 0 : repeats(End);
    if (Count < Shortest)
      return false;
    if (uint32_t Word = read32le(&Home.Bytes[At]))
      To.line(".fill " + Twine(Count) + ", 4, 0x" +
              utohexstr(Word, /*LowerCase=*/true) +
              (Word == CodeEnd && Home.isCode() ? " // s_code_end" : ""));
    else
      To.line(".zero " + Twine(4 * Count));
    At += 4 * Count;
    return true;
  }

  /// Prints text that fills the bytes up to End, if that is what they are.
  bool printStrings(uint64_t End) {
    StringRef Text = toStringRef(Home.Bytes.slice(At, End - At));
    constexpr size_t Shortest = 3;
    if (!Text.consume_back(StringRef("", 1)) ||
        !all_of(split(Text, '\0'), [](StringRef Part) {
          return Part.size() >= Shortest && all_of(Part, [](char C) {
                   return isPrint(C) || C == '\n' || C == '\t';
                 });
        }))
      return false;
    for (StringRef Part : split(Text, '\0')) {
      appendQuoted(Out += "  .asciz ", Part);
      Out += '\n';
    }
    At = End;
    return true;
  }

  void printRow(uint64_t End) {
    uint64_t Size = std::min<uint64_t>(End - At, At % 4 ? -At % 4 : 16);
    Size = Size > 4 ? Size / 4 * 4 : Size;
    appendData(Out += "  ", Home.Bytes.slice(At, Size));
    Out += '\n';
    At += Size;
  }

  void printDescriptor(const Kernel &K) {
    // The block defines the descriptor's own symbol.
    const Symbol *Own = &To.Object.Symbols[K.DescriptorSymbol];
    uint64_t End = At + KernelDescriptor::Size;
    while (!Marks.empty() && Marks.front().Offset < int64_t(End))
      if (const Mark &M = Marks.consume_front(); M.Sym != Own)
        printMark(M);
    References.consume_front();
    At = End;

    To.setWaveSize(K.Target.Wave64);
    To.line(".amdhsa_kernel " + spellVerbatim(K.Name));
    isa::Family Family = K.Target.family();
    for (const FieldInfo &Info : descriptorFields()) {
      uint64_t Value = K.Descriptor.get(Info.Id);
      if (Info.Id == Field::NextFreeSgpr)
        Value = std::min<uint64_t>(K.Meta ? K.Meta->SgprCount : UINT64_MAX,
                                   isa::reg::NumSgprs);
      if (Info.Id == Field::LegacySgprBlocks && !Value)
        continue;
      if (Info.existsOn(Family) && (Info.width(Family) || Info.isRequired()))
        To.line("  " + Info.Directive + " " + Twine(Value));
    }
    To.line(".end_amdhsa_kernel");
  }

  Listing &To;
  std::string &Out;
  const Outline &Plan;
  const Section &Home;
  std::vector<Mark> AllMarks;
  /// Those still to be printed.
  ArrayRef<Mark> Marks;
  ArrayRef<Reference> References;
  ArrayRef<Outline::PlainLine> Lines;
  const Span *Current = nullptr;
  uint64_t At = 0;
  uint64_t NopsEnd = 0; ///< Of the latest run of `s_nop 0`.
  DenseSet<StringRef> LeftOut;
  std::optional<uint32_t> Padding;
};
} // namespace

Error printSection(Listing &To, const Outline &Plan) {
  return SectionPrinter(To, Plan).print();
}

} // namespace dotasm::disasm
