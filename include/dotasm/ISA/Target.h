// The processors, and the modes that change how their code is encoded.

#ifndef DOTASM_ISA_TARGET_H
#define DOTASM_ISA_TARGET_H

#include "dotasm/ISA/Enums.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace dotasm::isa {

/// A set of processors: a bit for each index into processors().
using ProcessorSet = uint64_t;
/// A bit for each Feature.
__extension__ using FeatureSet = unsigned __int128;
static_assert(NumFeatures <= 128);

constexpr FeatureSet featuresOf(std::initializer_list<Feature> Members) {
  FeatureSet Set = 0;
  for (Feature Member : Members)
    Set |= FeatureSet(1) << unsigned(Member);
  return Set;
}

/// By its name in td/, such as "DualIssue".
std::optional<Feature> findFeature(llvm::StringRef Name);

/// What all the processors of a family share; td/Families.td has the units.
struct FamilyInfo {
  FeatureSet Features;
  uint32_t LdsPerWorkgroup, LdsPerCu, LdsGranule, MaxWorkgroupSize, SimdsPerCu,
      BarriersPerCu, CodeCacheLine, LongestClause, Vgprs;
  /// The cycles until the result of a plain instruction of that ALU can be
  /// used.
  uint32_t ScalarLatency, VectorLatency, FunctionLatency;
};

namespace tables {
extern const FamilyInfo Families[];
} // namespace tables

inline const FamilyInfo &limitsOf(Family F) {
  return tables::Families[unsigned(F)];
}
/// Whether every processor of the family has it. Ask the processor instead
/// wherever one is at hand.
inline bool has(Family F, Feature Wanted) {
  return limitsOf(F).Features >> unsigned(Wanted) & 1;
}

struct Processor {
  llvm::StringLiteral Name;
  /// The generic target whose code runs here; its own name if it is one, and
  /// empty if there is none.
  llvm::StringLiteral GenericName;
  uint8_t Index;
  Family Generation;
  uint8_t Major, Minor, Stepping;
  uint8_t ElfMachine;    ///< Bits 7:0 of e_flags.
  uint16_t VgprsPerSimd; ///< In wave32; wave64 has half as many.
  uint8_t VgprGranule;   ///< Unit of allocation in wave32; wave64 has half.
  uint8_t MaxWavesPerSimd;
  FeatureSet Features;

  bool has(Feature F) const { return Features >> unsigned(F) & 1; }
  bool isGeneric() const { return Name == GenericName; }
  bool isIn(ProcessorSet Set) const { return Set >> Index & 1; }
};

llvm::ArrayRef<Processor> processors();
const Processor *findProcessor(llvm::StringRef Name);
const Processor *findProcessorByMachine(unsigned ElfMachine);

/// A set in words, such as "gfx1011, gfx1012 and gfx1030 onward".
std::string describe(ProcessorSet Set);

enum class Xnack : uint8_t { Unsupported, Any, Off, On };

struct Target {
  const Processor *Cpu = nullptr;
  Xnack XnackMode = Xnack::Unsupported;
  bool Wave64 = false;
  bool CuMode = false;

  /// Reads "gfx1030", "gfx1012:xnack-" or "amdgcn-amd-amdhsa--gfx1030". The
  /// error for an unknown processor lists the known ones.
  static llvm::Expected<Target> parse(llvm::StringRef Id);

  Family family() const { return Cpu->Generation; }
  bool has(Feature F) const { return Cpu->has(F); }
  const FamilyInfo &limits() const { return limitsOf(family()); }
  unsigned waveSize() const { return Wave64 ? 64 : 32; }
  /// "gfx1012:xnack-"
  std::string id() const;
  /// "amdgcn-amd-amdhsa--gfx1012:xnack-"
  std::string fullId() const;

  bool operator==(const Target &) const = default;
};

/// A sequence of instructions that software must break up.
struct Hazard {
  llvm::StringLiteral Name; ///< "trans-use"
  Feature Id;
  uint8_t Number; ///< 7 for its short form, "H7".
  bool OnlyWave64;

  bool affects(const Target &T) const {
    return T.has(Id) && (T.Wave64 || !OnlyWave64);
  }
};
llvm::ArrayRef<Hazard> hazards();
/// Id must be that of a hazard.
const Hazard &hazardOf(Feature Id);

} // namespace dotasm::isa

#endif // DOTASM_ISA_TARGET_H
