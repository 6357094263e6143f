// The files, macros and repeats that are being read, innermost on top.

#ifndef DOTASM_ASM_INPUTSTACK_H
#define DOTASM_ASM_INPUTSTACK_H

#include "Reporter.h"
#include "Source/Cursor.h"
#include "Source/LastingTexts.h"

namespace dotasm::assembler {

/// An expansion that need not be made again. Empty until it is known.
struct LastingExpansion {
  llvm::StringRef Text;
  uint32_t Recipe = 0;

  explicit operator bool() const { return Text.data(); }
};

/// A `.rept`, `.irp` or `.irpc`.
struct Repetition {
  llvm::StringRef Body;      ///< In the text that is being read.
  llvm::StringRef Parameter; ///< Empty for `.rept`.
  std::vector<std::string> Values;
  Template::Syntax Rules;
  Template Form;
  const Pattern *Of = nullptr; ///< Null until it is pushed.
  /// One for each value, or for `.rept` one in all, if the repeat itself is in
  /// a lasting text.
  std::vector<LastingExpansion> Known;
};

class InputStack {
public:
  struct Frame {
    Cursor At{nullptr};
    const char *Begin = nullptr, *End = nullptr;
    uint32_t Id = 0;
    /// See LastingTexts.
    bool IsLasting = false;
    const Pattern *Of = nullptr;
    Place Cause;
    /// How many conditionals were open at the start, for `.exitm`.
    size_t OpenConditionals = 0;

    /// Whether P is in this text, and BlockSize bytes can be read there.
    bool hasBlockAt(const char *P) const {
      return uintptr_t(P) - uintptr_t(Begin) < BlockStarts;
    }
    [[gnu::always_inline]] const char *skipName(const char *P) const {
      return hasBlockAt(P) ? skipNameCharsInBlock(P) : skipNameChars(P);
    }
    /// For where many are likely.
    [[gnu::always_inline]] const char *skipSpaces(const char *P) const {
      // A branch that is predicted is quicker than a count.
      if (P[0] > ' ')
        return P;
      if (P[0] == ' ' && P[1] > ' ')
        return P + 1;
      for (unsigned Count = BlockSize; Count == BlockSize && hasBlockAt(P);)
        P += Count = countSpacesInBlock(P);
      return assembler::skipSpaces(P);
    }

  private:
    friend class InputStack;
    size_t BlockStarts = 0;
    std::vector<char> Storage;
    // A repeat is expanded one pass at a time.
    std::shared_ptr<Repetition> Repeat;
    uint64_t Pass = 0, Passes = 0;
    uint32_t Serial = 0;
  };

  InputStack(SourceTree &Sources, Reporter &Report, Budget &Work,
             const Limits &Limit)
      : Sources(Sources), Report(Report), Work(Work), Limit(Limit) {}

  size_t depth() const { return Depth; }
  /// A frame keeps its address while others are pushed over it.
  Frame &top() { return *Top; }
  /// Whether the text that is being read is dotasm's own.
  bool inBuiltin() const { return Top->Of->IsBuiltin; }
  /// Where the innermost macro or repeat is, as a depth; 0 if there is none.
  size_t innermostExpansion() const;
  const SourceFile &innermostFile() const {
    return *Frames[innermostFileLevel()]->Of->Contents;
  }
  /// Of the statement in that file that is being read or expanded.
  uint32_t offsetInFile() const;

  // Each push returns false after reporting a limit.

  bool pushFile(SourceFile &File, Place Cause, bool IsBuiltin = false);
  /// Known, if given, stands for this call from now on: it is filled in where
  /// that is possible, and then With need have no arguments.
  bool pushMacro(const Pattern &Of, const Template &Form,
                 const Substitutions &With, Place Cause,
                 LastingExpansion *Known);
  /// For at least one pass.
  bool pushRepeat(std::shared_ptr<Repetition> Repeat, uint64_t Passes,
                  uint32_t Serial, Place Cause);

  /// At the end of the top text: starts the next pass of a repeat, or pops.
  void advance();
  void pop();

  /// Where must lie in one of the texts on the stack.
  Place place(llvm::StringRef Where) const {
    if (Top && Where.data() >= Top->Begin && Where.data() <= Top->End)
      return placeIn(*Top, Where);
    return placeBelowTop(Where);
  }
  static Place placeIn(const Frame &F, llvm::StringRef Where) {
    return {F.Id, uint32_t(Where.data() - F.Begin), uint32_t(Where.size())};
  }

  /// Returns false, for the caller to pass on.
  bool error(llvm::StringRef Where, const llvm::Twine &Message) {
    return Report.error(place(Where), Message);
  }
  /// Reports that the next token is not Wanted, and returns false.
  bool expected(Cursor &At, const llvm::Twine &Wanted);
  bool expectEnd(Cursor &At) {
    return At.atEnd() || expected(At, "the end of the line");
  }
  /// Reads a string in double quotes and resolves its escapes.
  bool scanString(Cursor &At, std::string &Value);

private:
  size_t innermostFileLevel() const;
  Place placeBelowTop(llvm::StringRef Where) const;
  Frame &push(const Pattern &Of, Place Cause);
  void setText(Frame &F, llvm::StringRef Text, uint32_t Recipe);
  bool checkMacroDepth(Place Cause) {
    return Depth - FileDepth < Limit.MacroDepth || tooDeep(Cause);
  }
  bool tooDeep(Place Cause);
  bool expandAgain(Frame &F, const LastingExpansion &Known);
  bool expandAnew(Frame &F, const Template &Form, const Substitutions &With,
                  LastingExpansion *Known);
  bool startPass(Frame &F);

  SourceTree &Sources;
  Reporter &Report;
  Budget &Work;
  const Limits &Limit;
  LastingTexts Lasting;
  /// Those above Depth are idle, and keep their storage for the next use.
  std::vector<std::unique_ptr<Frame>> Frames;
  Frame *Top = nullptr;
  size_t Depth = 0, FileDepth = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_INPUTSTACK_H
