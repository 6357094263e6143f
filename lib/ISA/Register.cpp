#include "Print/Text.h"

#include "llvm/ADT/STLExtras.h"

#include <charconv>

using namespace llvm;

namespace dotasm::isa {

static constexpr SpecialRegister Specials[] = {
    {"vcc_lo", {reg::VccLo, 1}},
    {"null", {reg::Null, 0}},
    {"exec_lo", {reg::ExecLo, 1}},
    {"vcc", {reg::VccLo, 2}},
    {"exec", {reg::ExecLo, 2}},
    {"m0", {reg::M0, 1}},
    {"vcc_hi", {reg::VccHi, 1}},
    {"exec_hi", {reg::ExecHi, 1}},
    {"src_scc", {reg::Scc, 0}},
    {"src_vccz", {reg::Vccz, 0}},
    {"src_execz", {reg::Execz, 0}},
    {"src_shared_base", {reg::SharedBase, 0}},
    {"src_shared_limit", {reg::SharedLimit, 0}},
    {"src_private_base", {reg::PrivateBase, 0}},
    {"src_private_limit", {reg::PrivateLimit, 0}},
    {"src_flat_scratch_base_lo", {reg::FlatScratchBaseLo, 0}},
    {"src_flat_scratch_base_hi", {reg::FlatScratchBaseHi, 0}},
    {"src_pops_exiting_wave_id", {reg::PopsExitingWaveId, 0}},
    {"src_lds_direct", {reg::LdsDirect, 1}},
};

ArrayRef<SpecialRegister> specialRegisters() { return Specials; }

void appendNumber(std::string &Out, int64_t Value, int Base) {
  char Digits[24];
  char *End = std::to_chars(Digits, std::end(Digits), Value, Base).ptr;
  Out.append(Digits, End - Digits);
}

/// Four bytes are written whatever the number's length, which leaves no branch
/// to mispredict.
static char *writeIndex(char *To, unsigned Number) {
  static constexpr auto Texts = [] {
    std::array<std::array<char, 4>, 512> All = {};
    for (unsigned N = 0; N < All.size(); ++N) {
      unsigned Length = 1 + (N > 9) + (N > 99);
      All[N][3] = Length;
      for (unsigned Rest = N; Length; Rest /= 10)
        All[N][--Length] = '0' + Rest % 10;
    }
    return All;
  }();
  if (Number >= Texts.size())
    return std::to_chars(To, To + 5, Number).ptr;
  const auto &Text = Texts[Number];
  std::memcpy(To, Text.data(), Text.size());
  return To + Text[3];
}

char *writeRegister(char *To, RegRange Range) {
  unsigned Number = Range.First;
  if (isVgpr(Range.First)) {
    *To++ = 'v';
    Number -= reg::Vgpr0;
  } else if (isSgpr(Range.First)) {
    *To++ = 's';
  } else if (Range.First >= reg::Ttmp0 && Range.First < reg::Null) {
    To = llvm::copy(StringRef("ttmp"), To);
    Number -= reg::Ttmp0;
  } else {
    const SpecialRegister *Best = nullptr;
    for (const SpecialRegister &S : Specials)
      if (S.Regs.First == Range.First && (!Best || S.Regs.Count == Range.Count))
        Best = &S;
    return llvm::copy(Best ? StringRef(Best->Name) : "<no register>", To);
  }
  if (Range.Count <= 1)
    return writeIndex(To, Number);
  *To++ = '[';
  To = writeIndex(To, Number);
  *To++ = ':';
  To = writeIndex(To, Number + Range.Count - 1);
  *To++ = ']';
  return To;
}

void appendRegister(std::string &Out, RegRange Range) {
  char Text[MaxRegisterText];
  Out.append(Text, writeRegister(Text, Range) - Text);
}

std::string registerName(RegRange Range) {
  std::string Name;
  appendRegister(Name, Range);
  return Name;
}

} // namespace dotasm::isa
