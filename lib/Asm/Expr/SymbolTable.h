// What each name means: a symbol, a local name, a macro or a directive.
//
// Symbols live in LLVM's context. The value of a constant one is mirrored here,
// so that reading it or setting it again allocates nothing.

#ifndef DOTASM_ASM_SYMBOLTABLE_H
#define DOTASM_ASM_SYMBOLTABLE_H

#include "Expr/ExprValue.h"
#include "Expr/NameMap.h"
#include "Source/InputStack.h"

#include "dotasm/ISA/Register.h"

#include "llvm/ADT/DenseMap.h"

#include <functional>

namespace llvm {
class MCContext;
class MCFragment;
class MCObjectStreamer;
class MCSymbol;
} // namespace llvm

namespace dotasm::assembler {

struct Macro;

/// Called with the directive as written and a cursor just past it. After true
/// the statement must have ended. After false, for an error that has been
/// reported, the rest of the statement that the cursor is in is skipped.
using DirectiveHandler =
    std::function<bool(llvm::StringRef Directive, Cursor &Args)>;

struct Meaning {
  std::optional<int64_t> Constant, LocalConstant;
  /// A local name hides any symbol, and is a constant or else registers.
  bool IsLocal = false;
  /// Such a directive is also run in text that is being skipped.
  bool IsConditional = false;
  /// Whether what such a directive emits may be run: words, or padding.
  bool MayEmitCode = false;
  isa::RegRange Registers;
  /// Counted from 1, if the constant is the offset of a kernel's argument.
  uint32_t Argument = 0;

  /// The symbol, if Constant may change without LLVM's knowing: nothing holds
  /// on to its present value.
  llvm::MCSymbol *FreeToChange = nullptr;
  /// A real has no Constant, so that the short cuts for integers pass it by.
  const ExprValue *AsReal = nullptr;

  Macro *AsMacro = nullptr;
  /// The macro of dotasm.inc, which its other macros call even where the source
  /// has taken the name for one of its own.
  Macro *AsBuiltinMacro = nullptr;
  DirectiveHandler AsDirective;

  /// The number that the name stands for, if it stands for one.
  const std::optional<int64_t> &value() const {
    return IsLocal ? LocalConstant : Constant;
  }
};

class SymbolTable {
public:
  SymbolTable(InputStack &Input, Reporter &Report, Budget &Work,
              const Limits &Limit, llvm::MCObjectStreamer &Streamer);

  [[gnu::always_inline]] Meaning *find(llvm::StringRef Name) {
    return Names.find(Name);
  }
  Meaning &operator[](llvm::StringRef Name) { return Names[Name]; }
  const auto &meanings() const { return Names.all(); }

  /// A macro of the same name wins.
  void addDirective(llvm::StringRef Name, DirectiveHandler Handle) {
    Names[Name].AsDirective = std::move(Handle);
  }
  /// Add brings directives that few sources use, so it waits for the call
  /// below, which returns whether there were any to add.
  void deferDirectives(std::function<void()> Add) {
    AddDeferred = std::move(Add);
  }
  bool addDeferredDirectives();

  // Local names never reach the object, and last until they are undefined.

  void defineLocal(llvm::StringRef Name, int64_t Value);
  void defineLocal(llvm::StringRef Name, isa::RegRange Registers);
  void undefineLocal(llvm::StringRef Name);
  bool hasNamedRegisters() const { return HasNamedRegisters; }
  /// Count is 0 if Name is no name of registers.
  isa::RegRange namedRegisters(llvm::StringRef Name) {
    const Meaning *Known = HasNamedRegisters ? find(Name) : nullptr;
    return Known ? Known->Registers : isa::RegRange();
  }

  /// The Meaning::Argument of the one argument that Expression names; 0 if it
  /// names none, or several as a distance between two does.
  uint32_t soleArgumentIn(llvm::StringRef Expression);

  /// Sets a constant that stays out of the object until the source sets it.
  Meaning &predefine(llvm::StringRef Name, int64_t Value);

  llvm::MCSymbol &symbol(llvm::StringRef Name);
  /// The label that `1b` or `1f` means here.
  llvm::MCSymbol &numberedLabel(unsigned Number, bool Backward);
  bool isDefined(llvm::StringRef Name);
  /// Unlike isDefined(), this counts a common symbol and an alias of an
  /// undefined one.
  bool isTaken(llvm::StringRef Name);

  // These take names in the text being read, and return false after an error.

  bool assign(llvm::StringRef Name, const ExprValue &Value,
              bool MayChange = true);
  bool defineLabel(llvm::StringRef Name);
  bool defineWeakReference(llvm::StringRef Name, llvm::StringRef Target);
  void defineNumberedLabel(unsigned Number);
  /// Every expression goes through here before LLVM sees it, because LLVM
  /// evaluates by recursion and remembers nothing.
  bool admit(const llvm::MCExpr &E, llvm::StringRef Where) {
    return weigh(E, Reach{0, 1}, nullptr, Where);
  }

  /// Symbol has no value yet, and has been multiplied or divided as an integer.
  void requireInteger(const llvm::MCSymbol &Symbol) {
    Awaited[&Symbol].IsInteger = true;
  }

  /// The names of the labels defined between these two calls are free again
  /// afterwards, unless they are global.
  void beginLabelScope() { ScopedLabels.emplace(); }
  void endLabelScope();

  /// Hands the last value of each constant to LLVM.
  void finish();

  /// The first use of a symbol without a definition in E, or behind it.
  static const llvm::MCExpr *findUndefined(const llvm::MCExpr &E);
  /// "undefined symbol 'x'; did you mean 'y'?" for what findUndefined found.
  std::string describeUndefined(const llvm::MCExpr &Use);
  /// "; did you mean 'y'?", or nothing.
  std::string suggest(llvm::StringRef Name);

private:
  /// How the expressions so far depend on a symbol that has no value yet.
  struct Reach {
    uint64_t Depth = 0, Uses = 0;
    bool IsInteger = false;
  };

  bool weigh(const llvm::MCExpr &E, Reach From, const llvm::MCSymbol *Defining,
             llvm::StringRef Where);
  void chargeForDistances(llvm::ArrayRef<const llvm::MCFragment *> Labels);
  bool assignInContext(Meaning &Known, llvm::StringRef Name,
                       const ExprValue &Value, bool MayChange);
  bool checkNotLocal(const Meaning *Known, llvm::StringRef Name);
  bool redefinition(const llvm::MCSymbol &Symbol, llvm::StringRef Name);

  InputStack &Input;
  Reporter &Report;
  Budget &Work;
  const Limits &Limit;
  llvm::MCObjectStreamer &Streamer;
  llvm::MCContext &Context;

  NameMap<Meaning> Names;
  std::function<void()> AddDeferred;
  llvm::DenseMap<const llvm::MCSymbol *, Reach> Awaited;
  llvm::DenseMap<const llvm::MCSymbol *, unsigned> AwaitedNumbers;
  /// Of labels, and of symbols that cannot change.
  std::vector<std::pair<const llvm::MCSymbol *, Place>> Definitions;
  std::optional<std::vector<llvm::MCSymbol *>> ScopedLabels;
  bool HasNamedRegisters = false;
  /// Each suggestion looks at every name.
  unsigned SuggestionsLeft = 50;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_SYMBOLTABLE_H
