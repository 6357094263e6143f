// Turns what an analysis saw into located findings, as the policy allows.

#ifndef DOTASM_LIB_CHECK_REPORTER_H
#define DOTASM_LIB_CHECK_REPORTER_H

#include "Analysis/Code.h"

#include "dotasm/Check/Checker.h"
#include "dotasm/ISA/Cure.h"

#include "llvm/ADT/StringSet.h"

namespace dotasm::check {

using namespace analysis;

/// In the order of findingClasses().
enum class Class : uint8_t {
  Wait,
  Hazard,
  Restriction,
  RegisterCount,
  ControlFlow,
  Bounds,
  LaneMask,
  Uninitialized,
  Metadata,
  Descriptor,
  Unchecked,
  VopdParity,
  Unconfirmed,
  UserSgprCount,
  RedundantWait,
  StrongWait,
  LegacyWait,
  BarrierRead,
  WideMask,
  SgprCount,
  Names,
};
inline constexpr unsigned NumClasses = unsigned(Class::Names) + 1;

/// An instruction, or one of its operands.
struct Site {
  Site(uint64_t Address, uint8_t Position = isa::NoBit)
      : Address(Address), Position(Position) {}
  Site(const Code &Steps, const Step &S, const Access *Operand = nullptr)
      : Site(Steps.addressOf(S), Operand ? Operand->Position : isa::NoBit) {}

  uint64_t Address;
  uint8_t Position;
};

struct SiteNote {
  Site Where;
  std::string Message;
};

/// A kernel, or a function that no kernel is seen to call.
struct Subject {
  llvm::StringRef Name;
  uint64_t Address = 0;
  isa::Target Target;
  const codeobject::Kernel *Kernel = nullptr;
};

class Reporter {
public:
  Reporter(const codeobject::CodeObject &Object, const Options &Opts);

  /// The findings from here on are about Next.
  void begin(const Subject &Next);
  std::vector<Finding> finish();

  /// False for a class that is off, or has had its share of findings.
  bool wants(Class C) const { return IsWanted[unsigned(C)]; }

  /// Findings with one Cause are folded into one. By default it is the message
  /// without its numbers.
  void inCode(Class C, Site Where, const llvm::Twine &Message,
              llvm::ArrayRef<SiteNote> Notes = {}, std::string Cause = {});
  /// Directive and Key are empty for the block as a whole.
  void inDescriptor(Class C, llvm::StringRef Directive,
                    const llvm::Twine &Message);
  void inMetadata(llvm::StringRef Kernel, llvm::StringRef Key,
                  const llvm::Twine &Message, Class C = Class::Metadata);

  /// Null if the code has no source.
  const SourceMap *sourceMap() const { return Opts.Map; }
  /// "v13", or "acc[3] (v13)" where the source names it.
  std::string name(Site Where, isa::RegRange Regs) const;
  bool isInBlock(Site Where) const {
    return Opts.Map && Opts.Map->inKernelBlock(Where.Address);
  }
  /// The cure in quotes, as it is best written at Where.
  std::string advise(Site Where, const isa::Cure &Remedy) const;
  /// The descriptor's directive as the source gave it, before any rounding.
  std::optional<uint64_t> declared(codeobject::Field Field) const;
  /// Whether the source wrote an instruction at Address, rather than data.
  bool isWrittenInstruction(uint64_t Address) const;

private:
  using Origin = SourceMap::Origin;

  Origin locate(Site Where, std::string &Message) const;
  std::string placeOf(uint64_t Address) const;
  void add(Class C, const std::optional<Origin> &From, std::string Message,
           std::optional<int64_t> Offset = std::nullopt,
           llvm::ArrayRef<SiteNote> Notes = {}, std::string Cause = {});
  void endSubject();
  bool hasHadTotal(unsigned Index) const;

  const codeobject::CodeObject &Object;
  const Options &Opts;
  Subject Current;
  std::vector<Finding> Findings;
  size_t FirstOfSubject = 0;
  /// Code that several paths or kernels share is reported once.
  llvm::StringSet<> Seen;
  std::array<bool, NumClasses> IsEnabled, IsWanted;
  std::array<unsigned, NumClasses> Counts = {}, Totals = {};
};

/// "0x1c"
std::string hex(uint64_t Value);

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_REPORTER_H
