#include "MC/GenericDirectives.h"

#include "Expr/RealArithmetic.h"
#include "MC/Machine.h"
#include "MC/ObjectBuilder.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

using namespace llvm;

namespace dotasm::assembler {

namespace {
/// What a directive needs of its expressions.
enum class Needs {
  Anything,
  Constants,
  LaterConstants, ///< All but the first must be known.
  Count,          ///< The first is known, and is how often LLVM loops.
  Floats,         ///< LLVM reads plain ones itself, and slowly.
};
} // namespace

using DirectiveGroup = std::pair<Needs, StringLiteral>;

/// These use no section that they do not name.
static constexpr DirectiveGroup UsualDirectives[] = {
    {Needs::Anything, ".text .rodata .section .globl .global .weak .hidden "
                      ".protected .type .size"},
    {Needs::Constants, ".align .align32 .balign .p2align .p2alignl"},
    {Needs::LaterConstants, ".fill"},
};

static constexpr DirectiveGroup RarerDirectives[] = {
    {Needs::Anything,
     ".data .bss .tdata .tbss .pushsection .popsection .previous .subsection "
     ".local .weak_reference .internal .extern .no_dead_strip .memtag .symver "
     ".ident .version .addrsig .addrsig_sym .cg_profile .pseudoprobe .reloc "
     ".ascii .asciz .string .base64 .octa .dc .dc.a .dc.b .dc.w .dc.l .sleb128 "
     ".uleb128 .file .line .loc .loc_label .err .error .warning"},
    {Needs::Floats, ".float .single .double .dc.s .dc.d"},
    {Needs::Constants,
     ".balignw .balignl .p2alignw .comm "
     ".common .lcomm .cfi_sections .cfi_startproc .cfi_endproc .cfi_def_cfa "
     ".cfi_def_cfa_offset .cfi_def_cfa_register .cfi_adjust_cfa_offset "
     ".cfi_llvm_def_aspace_cfa .cfi_offset .cfi_rel_offset .cfi_val_offset "
     ".cfi_register .cfi_restore .cfi_undefined .cfi_same_value .cfi_escape "
     ".cfi_remember_state .cfi_restore_state .cfi_return_column "
     ".cfi_signal_frame .cfi_personality .cfi_lsda .cfi_window_save "
     ".cfi_label"},
    {Needs::LaterConstants, ".space .skip .zero .org"},
    {Needs::Count,
     ".ds .ds.b .ds.w .ds.l .ds.s .ds.d .ds.p .ds.x .dcb .dcb.b .dcb.w .dcb.l "
     ".dcb.s .dcb.d"},
};

/// The rest of what llvm-mc takes, each group with the reason for refusing it.
static constexpr std::pair<StringLiteral, StringLiteral> Refused[] = {
    {"is CodeView, which no GPU debugger reads; use DWARF's '.file' and '.loc'",
     ".cv_file .cv_func_id .cv_loc .cv_linetable .cv_inline_linetable "
     ".cv_inline_site_id .cv_def_range .cv_string .cv_stringtable "
     ".cv_filechecksums .cv_filechecksumoffset .cv_fpo_data"},
    {"is for inline assembly during link-time optimisation; use '.set'",
     ".lto_set_conditional"},
};

namespace {
struct BridgeBase {
  MCInstrInfo NoInstructions;
};
} // namespace

class GenericDirectives::Bridge final : BridgeBase, public MCTargetAsmParser {
public:
  Bridge(InputStack &Input, Reporter &Report, Budget &Work,
         ExpressionParser &Expressions, Anchors &Locs, ObjectBuilder &Object)
      : MCTargetAsmParser(*Object.getContext().getTargetOptions(),
                          *Object.getContext().getSubtargetInfo(),
                          NoInstructions),
        Input(Input), Report(Report), Work(Work), Expressions(Expressions),
        Locs(Locs), Object(Object) {}

  bool run(Needs Rule, StringRef Directive, Cursor &Args);
  void checkDwarfFiles();
  void checkFrames();

private:
  bool floats(unsigned Size, Cursor &Args);
  bool takeStatement(StringRef Directive, Cursor &Args);
  bool parsePrimaryExpr(const MCExpr *&Result, SMLoc &End) override;
  bool parseRegister(MCRegister &Register, SMLoc &, SMLoc &) override;
  void onEndOfFile() override { swapDwarfFiles(); }
  SmallVectorImpl<MCDwarfFile> *dwarfFiles();
  void swapDwarfFiles();

  // No instruction ever gets this far.
  ParseStatus tryParseRegister(MCRegister &, SMLoc &, SMLoc &) override {
    return ParseStatus::NoMatch;
  }
  using MCTargetAsmParser::parseInstruction;
  bool parseInstruction(ParseInstructionInfo &, StringRef, SMLoc Loc,
                        OperandVector &) override {
    return Error(Loc, "expected a directive");
  }
  bool matchAndEmitInstruction(SMLoc, unsigned &, OperandVector &, MCStreamer &,
                               uint64_t &, bool) override {
    return true;
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

  InputStack &Input;
  Reporter &Report;
  Budget &Work;
  ExpressionParser &Expressions;
  Anchors &Locs;
  ObjectBuilder &Object;
  std::unique_ptr<MCAsmParser> LLVMParser;

  StringRef Statement, Copy;
  SMLoc StatementLoc;
  Needs NextExpression = Needs::Anything;
  SmallVector<MCDwarfFile, 0> HiddenFiles;
  Place LastFile;
  std::vector<Place> FrameStarts;
};

bool GenericDirectives::Bridge::takeStatement(StringRef Directive,
                                              Cursor &Args) {
  for (Token Next; (Next = Token::at(Args.Ptr)).Is != Token::End;) {
    Args.Ptr = Next.Text.end();
    if (Next.Is == Token::String && *Args.Ptr == '\n' &&
        Next.Text.back() != '"') {
      // The string goes on in the next line.
      StringRef Rest(Args.Ptr, Input.top().End - Args.Ptr);
      size_t Close = Rest.find('"');
      if (Close == StringRef::npos)
        return Input.error(Next.Text, "this string has no closing quote");
      Args.Ptr += Close + 1;
    } else if (Next.Text.size() > MaxNumberLength &&
               (Next.Is == Token::Number ||
                (Next.Text[0] == '.' && isDigit(Next.Text[1])))) {
      return Input.error(Next.Text, quote(Next.Text) + " is not a number");
    }
  }
  Statement = StringRef(Directive.begin(), Args.Ptr - Directive.begin());
  return true;
}

/// Whether the operands are what LLVM takes: numbers, `inf` and `nan`, each
/// with at most a sign. A malformed number is left to its messages.
static bool arePlainFloats(Cursor Args) {
  for (; !Args.atEnd(); Args.consume(',')) {
    if (!Args.consume('-'))
      Args.consume('+');
    StringRef Word = Args.token();
    bool IsNumber = isDigit(*Word.data()) ||
                    (Word.starts_with(".") && isDigit(Word.data()[1]));
    std::string Lower = Word.lower();
    if (!IsNumber && Lower != "inf" && Lower != "infinity" && Lower != "nan")
      return false;
    Args.Ptr = Word.end();
    if (IsNumber && (Lower.back() == 'e' || Lower.back() == 'p') &&
        (*Args.Ptr == '-' || *Args.Ptr == '+'))
      Args.Ptr = skipNameChars(Args.Ptr + 1);
    if (!Args.atEnd() && Args.peek() != ',')
      return false;
  }
  return true;
}

bool GenericDirectives::Bridge::floats(unsigned Size, Cursor &Args) {
  do {
    Args.peek();
    const char *Start = Args.Ptr;
    ExprValue Value;
    if (!Expressions.scan(Args, Value))
      return false;
    if (Value.Deferred)
      return Expressions.reportUnknown(*Value.Deferred, Args.since(Start));
    Work.spend(Budget::Statement + Budget::KeptByte * Size);
    APFloat Number(realOf(Value));
    if (bool IsInexact; Size == sizeof(float))
      Number.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                     &IsInexact);
    Object.emitIntValue(Number.bitcastToAPInt().getZExtValue(), Size);
  } while (Args.consume(','));
  return true;
}

bool GenericDirectives::Bridge::run(Needs Rule, StringRef Directive,
                                    Cursor &Args) {
  if (Rule == Needs::Floats && !arePlainFloats(Args))
    return floats(Directive.equals_insensitive(".double") ||
                          Directive.equals_insensitive(".dc.d")
                      ? sizeof(double)
                      : sizeof(float),
                  Args);
  if (!takeStatement(Directive, Args))
    return false;
  StandardSections::needFor(Statement.drop_front(Directive.size()),
                            Object.getContext());
  NextExpression = Rule;
  Work.spend(2 * Budget::Object + 2 * Budget::KeptByte * Statement.size());
  if (Rule == Needs::Floats || Rule == Needs::Count)
    Work.spend(4 * Budget::Evaluation * Statement.size());
  if (Directive.equals_insensitive(".file"))
    LastFile = Input.place(Directive);

  MutableArrayRef<char> Text = Locs.copy(Statement, Input.place(Statement));
  transform(Directive, Text.begin(), toLower);
  Copy = StringRef(Text.data(), Text.size());
  if (!LLVMParser) {
    MCContext &Context = Object.getContext();
    LLVMParser.reset(createMCAsmParser(Locs.manager(), Context, Object,
                                       *Context.getAsmInfo()));
    LLVMParser->setTargetParser(*this);
  }
  LLVMParser->getLexer().setBuffer(Copy);
  // The streamer's messages about later statements must not point at this one.
  Object.setStartTokLocPtr(&StatementLoc);
  StatementLoc = SMLoc::getFromPointer(Copy.begin());
  LLVMParser->Run(/*NoInitialTextSection=*/true, /*NoFinalize=*/true);
  StatementLoc = {};
  swapDwarfFiles();
  FrameStarts.resize(Object.getNumFrameInfos(), Input.place(Directive));
  return true;
}

/// LLVM asks for the first operand, and gets the whole expression.
bool GenericDirectives::Bridge::parsePrimaryExpr(const MCExpr *&Result,
                                                 SMLoc &End) {
  const char *Start = getTok().getLoc().getPointer();
  if (Start < Copy.begin() || Start >= Copy.end())
    return TokError("expected an expression");
  Cursor At(Statement.data() + (Start - Copy.data()));
  ExprValue Value;
  if (!(NextExpression == Needs::Constants || NextExpression == Needs::Count
            ? Expressions.scanConstant(At, Value.Constant)
            : Expressions.scan(At, Value)))
    return true;
  if (NextExpression == Needs::Count) {
    Work.spend(SaturatingMultiply<uint64_t>(
        std::max<int64_t>(Value.Constant, 0), Budget::Object));
    if (Work.isSpent())
      return !Report.outOfBudget(Input.place(Statement));
  }
  if (NextExpression != Needs::Anything)
    NextExpression = Needs::Constants;

  Result = Expressions.toTree(Value);
  End = SMLoc::getFromPointer(
      Copy.data() +
      std::min<size_t>(At.Ptr - Statement.data(), Statement.size()));
  getLexer().setBuffer(Copy, End.getPointer());
  while (getLexer().Lex().is(AsmToken::Comment))
    ;
  return false;
}

bool GenericDirectives::Bridge::parseRegister(MCRegister &Register, SMLoc &,
                                              SMLoc &) {
  std::optional<unsigned> Number = dwarfRegister(getTok().getString());
  if (!Number)
    return TokError("expected one SGPR or VGPR, exec, pc or a DWARF number");
  Register = *Number;
  Lex();
  return false;
}

SmallVectorImpl<MCDwarfFile> *GenericDirectives::Bridge::dwarfFiles() {
  MCContext &Context = Object.getContext();
  return Context.getMCDwarfLineTables().empty()
             ? nullptr
             : &Context.getMCDwarfLineTable(0).getMCDwarfFiles();
}

/// LLVM takes the end of each statement for the end of the source, and would
/// look for gaps in the file numbers every time. This hides them meanwhile.
void GenericDirectives::Bridge::swapDwarfFiles() {
  if (auto *Files = dwarfFiles())
    Files->swap(HiddenFiles);
}

void GenericDirectives::Bridge::checkDwarfFiles() {
  if (auto *Files = dwarfFiles())
    for (size_t I = 1; I < Files->size(); ++I)
      if ((*Files)[I].Name.empty()) {
        Report.error(LastFile, "no '.file' has the number " + Twine(I));
        return;
      }
}

/// LLVM looks only at the last frame, and crashes on an earlier one that is
/// open in another section.
void GenericDirectives::Bridge::checkFrames() {
  for (auto [Frame, Start] : zip(Object.getDwarfFrameInfos(), FrameStarts))
    if (!Frame.End)
      Report.fatal(Start, "this '.cfi_startproc' has no '.cfi_endproc'");
}

GenericDirectives::GenericDirectives(InputStack &Input, Reporter &Report,
                                     Budget &Work, SymbolTable &Symbols,
                                     ExpressionParser &Expressions,
                                     Anchors &Locs, ObjectBuilder &Object)
    : Plain(Work, Symbols, Expressions, Object),
      ToLLVM(std::make_unique<Bridge>(Input, Report, Work, Expressions, Locs,
                                      Object)) {
  auto Add = [this, &Symbols](ArrayRef<DirectiveGroup> Groups) {
    for (auto [Rule, Names] : Groups)
      for (StringRef Name : split(Names, ' '))
        Symbols.addDirective(
            Name, [this, Rule = Rule](StringRef Directive, Cursor &Args) {
              std::optional<bool> Result = Plain.run(Directive, Args);
              return Result ? *Result : ToLLVM->run(Rule, Directive, Args);
            });
  };
  Add(UsualDirectives);
  for (StringRef Name : {".align", ".align32", ".balign", ".p2align"})
    Symbols[Name].MayEmitCode = true;

  Symbols.deferDirectives([Add, &Input, &Symbols, &Object] {
    StandardSections::need(Object.getContext());
    Add(RarerDirectives);
    for (const auto &[Reason, Names] : Refused)
      for (StringRef Name : split(Names, ' '))
        Symbols.addDirective(
            Name, [&Input, Why = &Reason](StringRef Directive, Cursor &) {
              return Input.error(Directive, quote(Directive) + " " + *Why);
            });
    // A compiler leaves this in its output, with no names after it.
    Symbols.addDirective(".lto_discard",
                         [](StringRef, Cursor &) { return true; });
  });
}

GenericDirectives::~GenericDirectives() = default;

void GenericDirectives::finish() {
  ToLLVM->checkDwarfFiles();
  ToLLVM->checkFrames();
}

} // namespace dotasm::assembler
