#include "dotasm/Support/Spelling.h"

#include <algorithm>

namespace dotasm {

NearestName::NearestName(llvm::StringRef Typed)
    : Typed(Typed), Distance(std::min<size_t>((Typed.size() + 2) / 3, 5) + 1) {}

/// Two neighbours typed in the wrong order are one slip, though two edits.
static bool isTransposition(llvm::StringRef A, llvm::StringRef B) {
  if (A.size() != B.size())
    return false;
  size_t At = std::ranges::mismatch(A, B).in1 - A.begin();
  return At + 1 < A.size() && A[At] == B[At + 1] && A[At + 1] == B[At] &&
         A.substr(At + 2) == B.substr(At + 2);
}

void NearestName::consider(llvm::StringRef Candidate) {
  // Edit distance is quadratic, and nobody mistypes a name this long by hand.
  constexpr size_t MaxLength = 256;
  if (Distance == 0 || Typed.size() > MaxLength || Candidate == Typed)
    return;
  unsigned Edits =
      isTransposition(Typed, Candidate)
          ? 1
          : Typed.edit_distance_insensitive(Candidate, true, Distance);
  // Ties go to the first in alphabetical order, whatever order they came in.
  if (Edits < Distance ||
      (Edits == Distance && !Best.empty() && Candidate < Best)) {
    Distance = Edits;
    Best = Candidate;
  }
}

std::string NearestName::suggestion() const {
  return Best.empty() ? "" : "; did you mean '" + Best + "'?";
}

} // namespace dotasm
