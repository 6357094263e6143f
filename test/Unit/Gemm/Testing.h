#ifndef DOTASM_TEST_UNIT_GEMM_TESTING_H
#define DOTASM_TEST_UNIT_GEMM_TESTING_H

#include "dotasm/Gemm/Gemm.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace dotasm::gemm {

/// Ends the test if there is no value.
template <class T> T must(Result<T> Value) {
  if (!Value.ok())
    throw std::runtime_error(Value.status().Message);
  return std::move(*Value);
}

inline void must(const Status &Outcome) {
  if (!Outcome.ok())
    throw std::runtime_error(Outcome.Message);
}

inline const Processor *cpu(std::string_view Name) {
  return must(findProcessor(Name));
}

/// The nearest problem that its type has.
inline Problem fitted(Problem P) {
  if (int64_t Length = blockOfB(P.Elements).Length; Length > 1) {
    P.K = (P.K + Length - 1) / Length * Length;
    P.Ops = Trans::NT;
    P.Order = Layout::RowMajor;
  }
  return P;
}

/// The rows of a tuning file, the first of them on line 3.
inline std::string tuningFile(const std::string &Rows) {
  return "version,1\ndevice,type,trans,m,n,k,kernel,split,threshold,source\n" +
         Rows;
}

inline TuningTable table(const std::string &Rows) {
  return must(parseTuning(tuningFile(Rows), "t.csv"));
}

/// Writes down what it is asked to do, and runs nothing.
class RecordingDevice : public Device {
public:
  explicit RecordingDevice(std::string_view Name = "gfx1031")
      : Info{cpu(Name)} {}

  const DeviceInfo &info() const override { return Info; }
  Result<void *> allocate(size_t Bytes) override {
    Log += "allocate " + std::to_string(Bytes) + "; ";
    return address(9);
  }
  void release(void *) override { Log += "release; "; }
  Status upload(void *, const void *, size_t) override { return {}; }
  Status download(void *, const void *, size_t) override { return {}; }
  Status launch(const Launch &Request) override {
    Log += Request.Code->Name;
    for (uint32_t Count : Request.Grid)
      Log += " " + std::to_string(Count);
    Log += Request.Stream ? " in stream; " : "; ";
    return {};
  }
  Status synchronize(void *Stream) override {
    Log += Stream ? "wait for stream; " : "wait; ";
    return {};
  }

  /// One of several that differ, and that nothing may follow.
  static void *address(uintptr_t Number, uintptr_t Offset = 0) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<void *>((Number << 40) + Offset);
  }

  DeviceInfo Info;
  std::string Log;
};

} // namespace dotasm::gemm

#endif // DOTASM_TEST_UNIT_GEMM_TESTING_H
