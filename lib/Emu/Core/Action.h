#ifndef DOTASM_LIB_EMU_ACTION_H
#define DOTASM_LIB_EMU_ACTION_H

#include "Stretches/MicroCodeBuilder.h"
#include "dotasm/Emu/Emulator.h"

#include <memory>

namespace dotasm::emu {

struct Wave;

/// What one instruction does to a wave, with every choice that its bits make
/// already made. Shared by all threads.
class Action {
public:
  virtual ~Action() = default;
  virtual void run(Wave &W) const = 0;
  /// Adds micro-operations that do the same, for one that is Arithmetic.
  virtual void appendTo(MicroCodeBuilder &Code) const {
    Code.add({.Kind = MicroOp::Call, .Does = this});
  }
  /// The same for one that is the instruction Of's, and uses memory.
  virtual void appendAccess(MicroCodeBuilder &Code,
                            const DecodedInstruction &Of) const {
    Code.add({.Kind = MicroOp::Access, .Does = this, .Of = &Of});
  }
  /// For the lanes that the kernel of such an operation has declined.
  virtual void runInLanes(Wave &, uint64_t /*Lanes*/) const {}

  enum Natures : uint8_t {
    General,
    Arithmetic, ///< It sets registers from registers, and cannot fail.
    Waits,      ///< For counts that its instruction gives as constants.
    Idle,
  };
  Natures Nature = General;
};
using ActionPtr = std::unique_ptr<Action>;

template <typename Function>
ActionPtr makeAction(Function Body, Action::Natures Nature = Action::General) {
  struct Call final : Action {
    Call(Function Body, Natures Is) : Body(std::move(Body)) { Nature = Is; }
    void run(Wave &W) const override { Body(W); }
    Function Body;
  };
  return ActionPtr(new Call(std::move(Body), Nature));
}

/// Stops the wave that reaches it.
ActionPtr failingAction(Fault::Kinds Kind, std::string Message);
/// For an instruction that is emulated, but not with this feature.
ActionPtr refuseFeature(const isa::Instruction &I, llvm::StringRef Feature);

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_ACTION_H
