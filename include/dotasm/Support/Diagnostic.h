// Errors, warnings and notes as plain values that outlive their source.

#ifndef DOTASM_SUPPORT_DIAGNOSTIC_H
#define DOTASM_SUPPORT_DIAGNOSTIC_H

#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace dotasm {

/// A place in a file. Line 0 means the file as a whole.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0; ///< From 1, in bytes of Text.
  unsigned Length = 1; ///< Bytes to underline.
  std::string Text;    ///< The line, shown above the caret.
};

enum class Severity { Error, Warning, Remark };

struct Note {
  Location Where;
  std::string Message;
};

struct Diagnostic {
  Severity Level = Severity::Error;
  Location Where;
  std::string Message;
  std::string Class; ///< "wait" for -Wwait; empty where it cannot be silenced.
  std::vector<Note> Notes;
};

/// Prints `file:line:col: error: message [-Wclass]`, the line, a caret and the
/// notes.
void print(llvm::raw_ostream &OS, const Diagnostic &D);

bool hasErrors(const std::vector<Diagnostic> &Diagnostics);

} // namespace dotasm

#endif // DOTASM_SUPPORT_DIAGNOSTIC_H
