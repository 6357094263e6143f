// The operators and functions of expressions, on numbers and as LLVM's trees.

#ifndef DOTASM_ASM_ARITHMETIC_H
#define DOTASM_ASM_ARITHMETIC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/Support/Casting.h"

#include <optional>

namespace dotasm::assembler {

/// What follows the `@` after a symbol.
enum class Specifier : uint16_t {
  None,
  GotPcRel = llvm::MCSymbolRefExpr::FirstTargetSpecifier,
  GotPcRel32Lo,
  GotPcRel32Hi,
  Rel32Lo,
  Rel32Hi,
  Rel64,
  Abs32Lo,
  Abs32Hi,
  Abs64,
};

struct SpecifierInfo {
  llvm::StringLiteral Name;
  Specifier Kind;
  uint8_t Relocation;
};

llvm::ArrayRef<SpecifierInfo> specifiers();

/// Whether a label with it, in a literal, counts from that literal's address.
inline bool isRelative(Specifier Kind) {
  return Kind != Specifier::Abs32Lo && Kind != Specifier::Abs32Hi &&
         Kind != Specifier::Abs64;
}

/// What a specifier makes of a number. Nothing if it is relative to the code.
std::optional<int64_t> partOf(int64_t Number, Specifier Kind);

enum class Function : uint8_t {
  Max,
  Or,
  AlignTo,
  TotalVgprs,
  ExtraSgprs,
  Occupancy,
  // LLVM's own division traps on the most negative number over -1.
  Divide,
  Remainder,
};

struct FunctionInfo {
  llvm::StringLiteral Name;
  Function Kind;
  uint8_t Arity; ///< 0 for one argument or more.
};

const FunctionInfo *findFunction(llvm::StringRef Name);

/// Nothing for a division by zero, or one that overflows.
std::optional<int64_t> apply(Function F, llvm::ArrayRef<int64_t> Arguments);

/// Whether the quotient exists, and fits.
inline bool canDivide(int64_t L, int64_t R) {
  return R && (L != INT64_MIN || R != -1);
}

/// As in LLVM, a true comparison is -1, and a shift counts modulo 64. A
/// division must be possible.
inline int64_t apply(llvm::MCBinaryExpr::Opcode Op, int64_t L, int64_t R) {
  using enum llvm::MCBinaryExpr::Opcode;
  uint64_t Bits = L;
  // clang-format off
  switch (Op) {
  case Add:   return Bits + R;
  case Sub:   return Bits - R;
  case Mul:   return Bits * R;
  case Div:   return L / R;
  case Mod:   return L % R;
  case And:   return L & R;
  case Or:    return L | R;
  case OrNot: return L | ~R;
  case Xor:   return L ^ R;
  case Shl:   return Bits << (R & 63);
  case LShr:  return Bits >> (R & 63);
  case AShr:  return L >> (R & 63);
  case LAnd:  return L && R;
  case LOr:   return L || R;
  case EQ:    return -int64_t(L == R);
  case NE:    return -int64_t(L != R);
  case LT:    return -int64_t(L < R);
  case LTE:   return -int64_t(L <= R);
  case GT:    return -int64_t(L > R);
  case GTE:   return -int64_t(L >= R);
  }
  // clang-format on
  return 0;
}

inline bool isDivision(llvm::MCBinaryExpr::Opcode Op) {
  return Op == llvm::MCBinaryExpr::Div || Op == llvm::MCBinaryExpr::Mod;
}

/// False for an impossible division. The usual operators come first.
[[gnu::always_inline]] inline bool tryToApply(llvm::MCBinaryExpr::Opcode Op,
                                              int64_t L, int64_t R,
                                              int64_t &Result) {
  if (Op == llvm::MCBinaryExpr::Add)
    Result = uint64_t(L) + R;
  else if (Op == llvm::MCBinaryExpr::Mul)
    Result = uint64_t(L) * R;
  else if (!isDivision(Op) || canDivide(L, R))
    Result = apply(Op, L, R);
  else
    return false;
  return true;
}

/// A call whose arguments are not all known yet.
const llvm::MCExpr *createCall(Function F,
                               llvm::ArrayRef<const llvm::MCExpr *> Arguments,
                               llvm::MCContext &Context, llvm::SMLoc Loc);

/// What a call computes. E must be of the kind MCExpr::Target.
Function calleeOf(const llvm::MCExpr &E);

/// The operands of an operator or a call; none for a number or a symbol.
llvm::SmallVector<const llvm::MCExpr *, 2> operandsOf(const llvm::MCExpr &E);

} // namespace dotasm::assembler

#endif // DOTASM_ASM_ARITHMETIC_H
