// The memory operations that may not have finished, and the waits that prove
// that they have.

#ifndef DOTASM_LIB_CHECK_INFLIGHT_H
#define DOTASM_LIB_CHECK_INFLIGHT_H

#include "Analysis/Code.h"

#include "dotasm/ISA/WaitModel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace dotasm::check {

using namespace analysis;
using isa::Queue;

/// A flat load is in two queues, and has one of these in each.
struct Transfer {
  /// What it will write. None stands for the LDS that a barrier publishes.
  isa::RegRange Regs;
  uint32_t Index; ///< Of its step.
  Queue In;
  isa::Part Half;
  /// The fewest later operations in its queue on any path: the weakest count
  /// that covers it.
  uint8_t Later = 0;
  /// A flat store or atomic, which writes LDS only if its address is there.
  bool IsFlatWrite = false;
  /// Of the transfers with one key, only the latest matters.
  uint32_t Key = Regs.First << 16 | Regs.Count << 8 | IsFlatWrite << 7 |
                 unsigned(In) << 2 | unsigned(Half);

  bool isLdsWrite() const { return !Regs.Count; }
  bool operator==(const Transfer &Other) const {
    return Key == Other.Key && Later == Other.Later && Index == Other.Index;
  }
};

/// Whether S, through A, must not run before T has finished.
isa::Conflict conflict(const isa::WaitModel &Model, const Transfer &T,
                       const Step &S, const Access &A);

bool loadsIntoLds(const Code &Steps, const Step &S);

class InFlight {
public:
  /// For a step that has Events. IsFollowed, if given, says which of its
  /// transfers to keep.
  void issue(const isa::WaitModel &Model, const Code &Steps, const Step &S,
             uint32_t Index,
             llvm::function_ref<bool(isa::RegRange)> IsFollowed = {});
  void wait(const isa::QueueCounts &Left);
  void forget(isa::RegRange Regs);
  void clear() { *this = {}; }

  bool mayWrite(isa::RegRange Regs) const { return Filter.mayHave(Regs); }
  bool mayWriteAny(FourVgprs Vgprs) const {
    return size() && Filter.mayHaveAny(Vgprs);
  }
  /// False only if no load into LDS is in flight.
  bool mayLoadLds() const { return MayLoadLds; }
  llvm::ArrayRef<Transfer> transfers() const { return Transfers; }

  bool operator==(const InFlight &Other) const {
    return Transfers == Other.Transfers;
  }
  bool merge(const InFlight &Other);
  size_t size() const { return Transfers.size(); }

private:
  void add(const Transfer &T);
  void note(const Transfer &T);
  template <typename Predicate> void drop(Predicate IsGone);

  llvm::SmallVector<Transfer, 4> Transfers; ///< By key.
  RegisterFilter Filter;
  bool MayLoadLds = false;
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_INFLIGHT_H
