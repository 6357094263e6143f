// The processors, and the modes that change how their code is encoded.

#ifndef DOTASM_ISA_TARGET_H
#define DOTASM_ISA_TARGET_H

#include "dotasm/ISA/Enums.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace dotasm::isa {

/// Processors of one family share their encodings.
enum class Family : uint8_t { GFX10, GFX11, GFX12 };
inline constexpr unsigned NumFamilies = 3;

/// A set of processors: a bit for each index into processors().
using ProcessorSet = uint32_t;

struct Processor {
  llvm::StringLiteral Name;
  /// The generic target whose code runs here; its own name if it is one.
  llvm::StringLiteral GenericName;
  uint8_t Index;
  Family Generation;
  uint8_t Major, Minor, Stepping;
  uint8_t ElfMachine;    ///< Bits 7:0 of e_flags.
  uint16_t VgprsPerSimd; ///< In wave32; wave64 has half as many.
  uint8_t VgprGranule;   ///< Unit of allocation in wave32; wave64 has half.
  uint8_t MaxWavesPerSimd;
  uint64_t Features;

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
  unsigned waveSize() const { return Wave64 ? 64 : 32; }
  /// "gfx1012:xnack-"
  std::string id() const;
  /// "amdgcn-amd-amdhsa--gfx1012:xnack-"
  std::string fullId() const;

  bool operator==(const Target &) const = default;
};

} // namespace dotasm::isa

#endif // DOTASM_ISA_TARGET_H
