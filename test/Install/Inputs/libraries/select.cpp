#include <dotasm/Gemm/Gemm.h>

#include <iostream>

using namespace dotasm::gemm;

int main() {
  Selector Chooser({*findProcessor("gfx1031")});
  const Kernel &Chosen = *Chooser.select({Type::U8, 64, 64, 64})->Code;
  std::cout << Chosen.Name << "\n";
}
