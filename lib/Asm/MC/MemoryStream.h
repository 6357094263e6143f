// LLVM's ELF writer writes field by field, and its own stream into a vector has
// no buffer.

#ifndef DOTASM_ASM_MEMORYSTREAM_H
#define DOTASM_ASM_MEMORYSTREAM_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace dotasm::assembler {

class MemoryStream final : public llvm::raw_pwrite_stream {
public:
  MemoryStream() { SetBuffer(Buffer, sizeof Buffer); }
  /// LLVM wants the buffer empty. Its bytes are dropped, as keeping them would
  /// allocate.
  ~MemoryStream() override {
    IsClosed = true;
    flush();
  }

  void reserveExtraSpace(uint64_t Size) override {
    Bytes.reserve(tell() + Size);
  }
  llvm::ArrayRef<uint8_t> bytes() {
    flush();
    return Bytes;
  }

private:
  void write_impl(const char *Data, size_t Size) override {
    if (!IsClosed)
      Bytes.append(Data, Data + Size);
  }
  void pwrite_impl(const char *Data, size_t Size, uint64_t Offset) override {
    flush();
    std::copy_n(Data, Size, &Bytes[Offset]);
  }
  uint64_t current_pos() const override { return Bytes.size(); }

  char Buffer[1024];
  llvm::SmallVector<uint8_t, 0> Bytes;
  bool IsClosed = false;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_MEMORYSTREAM_H
