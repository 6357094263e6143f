// Matrices in files: raw bytes, or NumPy where the name ends in ".npy".

#ifndef DOTASM_TOOLS_DOTASM_GEMM_MATRIXFILE_H
#define DOTASM_TOOLS_DOTASM_GEMM_MATRIXFILE_H

#include "dotasm/Gemm/Trial.h"

namespace dotasm::gemm {

/// Fills Into.Bytes, given Into.Shape. A or B may be a single matrix that the
/// whole batch shares, which makes the stride 0.
Status readMatrix(const std::string &Path, const Problem &P, Role Which,
                  HostMatrix &Into);

/// One element of the sums' type for each column.
Status readBias(const std::string &Path, const Problem &P,
                std::vector<uint8_t> &Into);

/// The contents of the file for a result.
std::string encodeResult(const std::string &Path, const Problem &P,
                         const Storage &Shape, std::span<const uint8_t> Bytes);

} // namespace dotasm::gemm

#endif // DOTASM_TOOLS_DOTASM_GEMM_MATRIXFILE_H
