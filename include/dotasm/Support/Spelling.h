// "Did you mean" for mnemonics, symbols, keys and flags.

#ifndef DOTASM_SUPPORT_SPELLING_H
#define DOTASM_SUPPORT_SPELLING_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace dotasm {

/// Keeps the nearest of the names it is shown, if any is near enough to be
/// what a typo meant.
class NearestName {
public:
  explicit NearestName(llvm::StringRef Typed);
  void consider(llvm::StringRef Candidate);
  const std::string &best() const { return Best; }
  /// "; did you mean 'NAME'?", or nothing.
  std::string suggestion() const;

private:
  llvm::StringRef Typed;
  std::string Best;
  unsigned Distance;
};

} // namespace dotasm

#endif // DOTASM_SUPPORT_SPELLING_H
