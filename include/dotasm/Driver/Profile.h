// A launch's modelled timing, in terms of its source: what `dotasm profile`
// prints and writes.

#ifndef DOTASM_DRIVER_PROFILE_H
#define DOTASM_DRIVER_PROFILE_H

#include "dotasm/Driver/BoundArguments.h"
#include "dotasm/Driver/LoadedKernel.h"
#include "dotasm/Timing/Profile.h"

namespace dotasm::driver {

struct ProfileOptions {
  static constexpr double MinClockMhz = 100, MaxClockMhz = 10000;

  std::string Gpu;     ///< A product's name; empty for a typical one.
  double ClockMhz = 0; ///< 0 for the product's.
  /// Whether formatHtml() or formatTimeline() will be called.
  bool WantsTimeline = false;
};

/// A line of source, with all that it gave. Without a source, each instruction
/// stands for a line, whose number is 0.
struct ProfiledLine {
  Location Where;
  std::string Name; ///< "gemv.s:12", or "gemv+0x1c".
  /// Whether it calls a macro or includes a file. Its instructions then count
  /// for their own lines as well.
  bool IsCall = false;
  std::vector<uint32_t> Instructions;

  /// The first two are shares of the launch's cycles.
  double VectorCycles = 0, LostCycles = 0, StallCycles = 0;
};

struct ProfiledInstruction {
  int64_t Offset = 0; ///< From the kernel's start.
  std::string Text;
  std::string WhyInserted; ///< Empty unless the assembler put it in.
  uint32_t Line = 0;       ///< An index into the lines, as are Calls.
  std::vector<uint32_t> Calls;
};

/// It refers to the LoadedKernel that it was made from.
struct KernelProfile {
  const LoadedKernel *Loaded = nullptr;
  timing::Profile Times;
  std::vector<ProfiledInstruction> Instructions; ///< Those of Times.
  std::vector<ProfiledLine> Lines;               ///< By file and number.
};

/// Leaves the buffers as they were. A wrong name of a GPU is a UsageError.
llvm::Expected<KernelProfile> profile(const LoadedKernel &Loaded,
                                      const BoundArguments &Bound,
                                      const emu::Launch &Request,
                                      const ProfileOptions &Opts = {});

/// An earlier profile, to compare with.
struct Baseline {
  /// Reads what formatJson() wrote. Name is for messages.
  static llvm::Expected<Baseline> parse(llvm::StringRef Json,
                                        llvm::StringRef Name);

  struct Line {
    std::string Name, Source;
    double Cycles = 0;
  };
  struct Loop {
    double Trips = 0, CyclesPerTrip = 0;
  };

  std::string Name, Kernel, Gpu, Bound;
  double ClockMhz = 0, Cycles = 0, Workgroups = 0;
  timing::ByStall<double> LostCycles = {};
  std::vector<Line> Lines; ///< Without calls.
  std::vector<Loop> Loops;
};

/// Old may be null.
std::string formatText(const KernelProfile &New, const Baseline *Old);
std::string formatJson(const KernelProfile &New, const Baseline *Old);
/// One page that needs no other file.
std::string formatHtml(const KernelProfile &New, const Baseline *Old);
/// In Chrome's trace format.
std::string formatTimeline(const KernelProfile &P);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_PROFILE_H
