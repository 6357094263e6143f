#include "Text.h"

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
    {"src_pops_exiting_wave_id", {reg::PopsExitingWaveId, 0}},
    {"src_lds_direct", {reg::LdsDirect, 1}},
};

ArrayRef<SpecialRegister> specialRegisters() { return Specials; }

void appendNumber(std::string &Out, int64_t Value, int Base) {
  char Digits[24];
  Out.append(Digits, std::to_chars(Digits, std::end(Digits), Value, Base).ptr);
}

void appendRegister(std::string &Out, RegRange Range) {
  unsigned Number = Range.First;
  if (isVgpr(Range.First)) {
    Out += 'v';
    Number -= reg::Vgpr0;
  } else if (isSgpr(Range.First)) {
    Out += 's';
  } else if (Range.First >= reg::Ttmp0 && Range.First < reg::Null) {
    Out += "ttmp";
    Number -= reg::Ttmp0;
  } else {
    const SpecialRegister *Best = nullptr;
    for (const SpecialRegister &S : Specials)
      if (S.Regs.First == Range.First && (!Best || S.Regs.Count == Range.Count))
        Best = &S;
    Out += Best ? StringRef(Best->Name) : "<no register>";
    return;
  }
  if (Range.Count <= 1)
    return appendNumber(Out, Number);
  Out += '[';
  appendNumber(Out, Number);
  Out += ':';
  appendNumber(Out, Number + Range.Count - 1);
  Out += ']';
}

std::string registerName(RegRange Range) {
  std::string Name;
  appendRegister(Name, Range);
  return Name;
}

} // namespace dotasm::isa
