// A graph has a copy of a function's blocks for every call, and of any block
// for each set of conditions known there. Most copies are entered in the same
// state, so what a rule did in one need not be worked out again.

#ifndef DOTASM_LIB_CHECK_PASSAGES_H
#define DOTASM_LIB_CHECK_PASSAGES_H

#include "Check/Search.h"

namespace dotasm::check {

/// The last passage through each run of instructions.
template <typename State> class Passages {
public:
  explicit Passages(Search &Task) : Task(Task) {}

  /// Takes Now through the block and adds its violations, or returns false.
  bool recall(State &Now, uint32_t Index) {
    const Block &B = Task.Graph[Index];
    if (B.End - B.First < FewestSteps ||
        (Known.size() == MostKept && !Known.contains(B.First)))
      return false;
    std::unique_ptr<Passage> &Kept = Known[B.First];
    if (!Kept)
      Kept = std::make_unique<Passage>();
    Passage &Last = *Kept;
    if (Last.End != B.End || Last.Before != Now) {
      Last.End = B.End;
      Last.Before = Now;
      Last.FirstFound = Task.Found.size();
      Task.HasLookedAround = false;
      Open = &Last;
      return false;
    }
    Now = Last.After;
    for (size_t Earlier = Last.FirstFound; Earlier < Last.EndFound; ++Earlier) {
      Violation Again = Task.Found[Earlier];
      Again.At.Block = Index;
      Task.add(std::move(Again));
    }
    return true;
  }

  /// After the steps of a block that was not recalled.
  void remember(const State &Now) {
    if (!Open)
      return;
    Open->After = Now;
    Open->EndFound = Task.Found.size();
    if (Task.HasLookedAround)
      Open->End = 0;
    Open = nullptr;
  }

private:
  static constexpr unsigned FewestSteps = 6, MostKept = 4096;

  struct Passage {
    uint32_t End = 0;
    State Before, After;
    size_t FirstFound = 0, EndFound = 0; ///< In Search::Found.
  };

  Search &Task;
  /// By the first step.
  llvm::DenseMap<uint32_t, std::unique_ptr<Passage>> Known;
  Passage *Open = nullptr;
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_PASSAGES_H
