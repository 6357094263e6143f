// The emulator behind EmulatedDevice.

#ifndef DOTASM_LIB_GEMMEMU_EMULATOR_H
#define DOTASM_LIB_GEMMEMU_EMULATOR_H

#include "dotasm/Emu/Emulator.h"
#include "dotasm/GemmEmu/EmulatedDevice.h"

#include <mutex>
#include <shared_mutex>

namespace dotasm::gemm {

Status failure(llvm::Error Cause);
/// Whether it is a dot product, a fused multiply-add or a WMMA.
bool multiplies(const isa::Instruction &I);

class Emulator : public EmulatedDevice {
public:
  Emulator(const Processor &Cpu, const EmulatorOptions &Opts)
      : Info{&Cpu}, Opts(Opts) {}
  ~Emulator() override;

  const DeviceInfo &info() const override { return Info; }
  Result<void *> allocate(size_t Bytes) override;
  void release(void *Memory) override;
  Status upload(void *To, const void *From, size_t Bytes) override;
  Status download(void *To, const void *From, size_t Bytes) override;
  Status launch(const Launch &Request) override;
  Status synchronize(void *) override { return {}; }
  std::map<std::string_view, KernelCounts> takeCounts() override;

protected:
  struct Loaded {
    std::vector<uint8_t> Bytes; ///< Object points into these.
    codeobject::CodeObject Object;
    emu::Program Program;
  };

  /// What a launch does, once its kernel is loaded.
  virtual Status run(const Kernel &Code, const Loaded &Ready,
                     const emu::Launch &Run);
  const emu::Memory &memory() const { return Global; }

private:
  Result<uint8_t *> locate(std::string_view Name, const void *Pointer,
                           size_t Bytes) const;
  Result<const Loaded *> load(const Kernel &Code);

  DeviceInfo Info;
  EmulatorOptions Opts;

  std::shared_mutex Mapping; ///< Shared while the set of buffers must stay.
  emu::Memory Global;

  std::mutex Records;
  std::array<std::optional<Loaded>, std::size(Kernels)> Programs;
  std::map<std::string_view, KernelCounts> Counts;
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMMEMU_EMULATOR_H
