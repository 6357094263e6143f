// `.macro`, `.rept`, `.irp` and `.irpc`.

#ifndef DOTASM_ASM_MACROS_H
#define DOTASM_ASM_MACROS_H

#include "Macro/Conditionals.h"
#include "Macro/MacroArguments.h"

#include <bitset>

namespace dotasm::assembler {

struct Macro {
  Pattern Definition;
  Place NamedAt;
  std::vector<MacroParameter> Parameters;
  uint32_t Calls = 0;

  /// The body is cut at its first call, without `.altmacro` or with it.
  struct Form {
    const Pattern *Of = nullptr;
    Template Body;
  } Forms[2];
};

/// Functions that return bool return false after reporting an error.
class Macros {
public:
  /// Adds the directives to Symbols.
  Macros(SourceTree &Sources, InputStack &Input, Reporter &Report, Budget &Work,
         SymbolTable &Symbols, ExpressionParser &Expressions,
         Conditionals &Conditions);

  /// Spares most instructions the look-up of their mnemonic.
  bool mayBeMacro(llvm::StringRef Name) const { return Filter[digest(Name)]; }
  /// Whether a statement that starts with that name is a call.
  bool isCalledBy(const Meaning &Known) const {
    return Known.AsMacro && !Known.IsConditional && Enabled;
  }

  struct KnownCall {
    const Macro *Callee = nullptr;
    const char *End = nullptr;
    LastingExpansion Made;
  };
  /// Reads the arguments and pushes the expansion. In a lasting text, Before
  /// may stand for this statement.
  bool call(const Meaning &Known, llvm::StringRef Name, Cursor &Args,
            KnownCall *Before);

private:
  enum class Block { Macro, Repeat };

  struct KnownRepeat {
    std::shared_ptr<Repetition> Repeat;
    const char *End = nullptr;
  };
  /// Under `.altmacro` the values of symbols go into arguments.
  bool usesMemos() const {
    return Input.top().IsLasting && !Arguments.AltMacro;
  }

  static uint8_t digest(llvm::StringRef Name) {
    return Name.size() * 37 + Name.front() * 11 + Name.back();
  }

  /// dotasm.inc is written for the usual syntax.
  bool isAltMacro(bool IsBuiltin) const {
    return Arguments.AltMacro && !IsBuiltin;
  }

  bool scanCall(Macro &Callee, llvm::StringRef Name, Cursor &Args);
  bool define(llvm::StringRef Directive, Cursor &Args);
  bool scanParameters(Cursor &Args, Macro &New,
                      llvm::SmallVectorImpl<llvm::StringRef> &Names);
  bool purge(llvm::StringRef Directive, Cursor &Args);
  bool leave(llvm::StringRef Directive, Cursor &Args);
  bool repeatCount(llvm::StringRef Directive, Cursor &Args);
  bool repeatValues(llvm::StringRef Directive, Cursor &Args);
  bool repeatCharacters(llvm::StringRef Directive, Cursor &Args);
  bool scanRepeatParameter(Cursor &Args, llvm::StringRef &Parameter);
  bool runRepeat(llvm::StringRef Directive, Cursor &Args, uint64_t Passes,
                 bool IsValid, llvm::StringRef Parameter = {},
                 llvm::ArrayRef<llvm::StringRef> Values = {});
  const KnownRepeat *findRepeat(llvm::StringRef Directive);
  bool startRepeat(llvm::StringRef Directive, Cursor &Args,
                   const KnownRepeat &Known, uint64_t Passes);
  std::optional<llvm::StringRef> scanBody(llvm::StringRef Directive,
                                          Cursor &Args, Block Kind);

  SourceTree &Sources;
  InputStack &Input;
  Reporter &Report;
  Budget &Work;
  SymbolTable &Symbols;
  ExpressionParser &Expressions;
  Conditionals &Conditions;
  ArgumentScanner Arguments;
  std::deque<Macro> Defined;
  Memo<KnownRepeat> Repeats;
  std::bitset<256> Filter;
  uint32_t CallsSoFar = 0;
  bool Enabled = true;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_MACROS_H
