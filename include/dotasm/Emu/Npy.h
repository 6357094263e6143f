// NumPy's .npy files.

#ifndef DOTASM_EMU_NPY_H
#define DOTASM_EMU_NPY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace dotasm::emu {

/// The type and shape of an array.
struct NpyLayout {
  char Kind = 'u';          ///< NumPy's letter: b, i, u, f, c or V.
  unsigned ElementSize = 1; ///< In bytes.
  std::vector<uint64_t> Shape;
  bool FortranOrder = false;

  /// Reads "f32[64,64]". The types are bool, i8 to i64, u8 to u64, f16, f32,
  /// f64, and bf16, which NumPy lacks and gets as u16.
  static llvm::Expected<NpyLayout> parse(llvm::StringRef Text);
  /// Of the elements. Layouts from parse() and readNpy() do not overflow it.
  uint64_t bytes() const;
  /// What a file holds before its elements.
  std::string header() const;
};

struct NpyArray {
  NpyLayout Layout;
  llvm::ArrayRef<uint8_t> Elements; ///< Part of the file.
};

/// Reads versions 1 to 3 with little-endian numbers. Any bytes are safe.
llvm::Expected<NpyArray> readNpy(llvm::ArrayRef<uint8_t> File);

} // namespace dotasm::emu

#endif // DOTASM_EMU_NPY_H
