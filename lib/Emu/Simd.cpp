#include "Simd.h"
namespace dotasm::emu {
bool hostHasSimd() { return false; }
ActionPtr simdAction(const Computation &) { return nullptr; }
} // namespace dotasm::emu
