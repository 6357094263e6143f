// Where kernels run: a GPU through HIP, or the emulator of dotasm::GemmEmu.

#ifndef DOTASM_GEMM_DEVICE_H
#define DOTASM_GEMM_DEVICE_H

#include "dotasm/Gemm/Kernels.h"

#include <array>
#include <memory>

namespace dotasm::gemm {

struct DeviceInfo {
  const Processor *Cpu = nullptr;
  std::string Name; ///< "AMD Radeon RX 6700 XT"; may be empty.
};

struct Launch {
  const Kernel *Code = nullptr;
  std::array<uint32_t, 3> Grid = {}; ///< In workgroups of WorkgroupSize.
  std::span<const std::byte> Arguments;
  void *Stream = nullptr;
};

/// Any number of threads may call any of these at once.
class Device {
public:
  virtual ~Device() = default;
  virtual const DeviceInfo &info() const = 0;

  /// Aligned to 256 bytes. Bytes is not 0.
  virtual Result<void *> allocate(size_t Bytes) = 0;
  virtual void release(void *Memory) = 0;
  /// These two return when the copy is complete.
  virtual Status upload(void *To, const void *From, size_t Bytes) = 0;
  virtual Status download(void *To, const void *From, size_t Bytes) = 0;

  /// Queues a kernel, after loading its code object if this is its first use.
  virtual Status launch(const Launch &Request) = 0;
  virtual Status synchronize(void *Stream) = 0;
};

/// Device memory that is released with its owner.
class Buffer {
public:
  Buffer() = default;
  /// With Bytes = 0, data() is null.
  static Result<Buffer> allocate(std::shared_ptr<Device> On, size_t Bytes);
  /// A copy of host memory.
  static Result<Buffer> upload(const std::shared_ptr<Device> &On,
                               const void *From, size_t Bytes);

  void *data() const { return Memory.get(); }
  size_t size() const { return Bytes; }

private:
  struct Releaser {
    std::shared_ptr<Device> Owner;
    void operator()(void *Memory) const { Owner->release(Memory); }
  };

  std::unique_ptr<void, Releaser> Memory;
  size_t Bytes = 0;
};

/// Opens HIP with dlopen, and its GPU of that number. The library is the one
/// that DOTASM_HIP_LIBRARY names; else one that the process has loaded; else
/// the newest on the search path, under ROCM_PATH or in /opt/rocm.
Result<std::shared_ptr<Device>> openHip(int Index = 0);

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_DEVICE_H
