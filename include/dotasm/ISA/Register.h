// One numbering of the registers, the same on every family.

#ifndef DOTASM_ISA_REGISTER_H
#define DOTASM_ISA_REGISTER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace dotasm::isa {

/// A 32-bit register. The numbers are GFX11's source operand codes.
using Reg = uint16_t;

namespace reg {
inline constexpr unsigned NumSgprs = 106, NumTtmps = 16, NumVgprs = 256;
/// With Feature::VgprBanks, NumVgprs is one of four banks.
inline constexpr unsigned MaxVgprs = 4 * NumVgprs;
inline constexpr Reg Sgpr0 = 0, VccLo = 106, VccHi = 107, Ttmp0 = 108,
                     Null = 124, M0 = 125, ExecLo = 126, ExecHi = 127;
/// The condition code, as an implicit operand and as the source `src_scc`.
inline constexpr Reg Scc = 253;
/// Sources that can only be read.
inline constexpr Reg SharedBase = 235, SharedLimit = 236, PrivateBase = 237,
                     PrivateLimit = 238, PopsExitingWaveId = 239, Vccz = 251,
                     Execz = 252, LdsDirect = 254;
inline constexpr Reg FlatScratchBaseLo = 230, FlatScratchBaseHi = 231;
inline constexpr Reg Vgpr0 = 256, End = Vgpr0 + MaxVgprs;
/// One past the last that an operand's field can name.
inline constexpr Reg CodeEnd = Vgpr0 + NumVgprs;
} // namespace reg

constexpr bool isSgpr(Reg R) { return R < reg::NumSgprs; }
constexpr bool isVgpr(Reg R) { return R >= reg::Vgpr0; }

/// Consecutive registers.
struct RegRange {
  Reg First = 0;
  uint16_t Count = 0;

  unsigned end() const { return First + Count; }
  bool contains(Reg R) const { return R >= First && R < end(); }
  bool overlaps(RegRange Other) const {
    return First < Other.end() && Other.First < end();
  }
  bool operator==(const RegRange &) const = default;
};

/// "v3", "s[4:7]", "vcc", "exec_lo".
std::string registerName(RegRange Range);

/// A register with a name rather than a number. Count is 0 for `null` and the
/// read-only sources, which are as wide as the operand that they stand in.
struct SpecialRegister {
  llvm::StringLiteral Name;
  RegRange Regs;
};
llvm::ArrayRef<SpecialRegister> specialRegisters();

} // namespace dotasm::isa

#endif // DOTASM_ISA_REGISTER_H
