// The GEMM library's tuning files, and the choices made from them.

#include "Fuzz.h"

#include "dotasm/Gemm/Selector.h"

using namespace dotasm;
using namespace dotasm::gemm;

static void choose(const Selector &Chooser, const Problem &P) {
  Result<Selection> Chosen = Chooser.select(P);
  if (!Chosen.ok())
    return;
  fuzz::require(Chosen->Code->Elements == P.Elements &&
                    Chosen->Code->Kind != KernelKind::Pack,
                "the kernel can multiply these matrices",
                Chooser.explain(P, {}, *Chosen));
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Result<TuningTable> Table =
      parseTuning({reinterpret_cast<const char *>(Data), Size}, "input.csv");
  if (!Table.ok()) {
    fuzz::require(Table.status().Message.starts_with("input.csv:"),
                  "an error is located", Table.status().Message);
    return 0;
  }
  std::string Text = printTuning(*Table);
  Result<TuningTable> Again = parseTuning(Text, "again.csv");
  fuzz::require(Again.ok() && printTuning(*Again) == Text,
                "what is written reads back", Text + Again.status().Message);

  Selector Chooser({*findProcessor("gfx1100"), "AMD Radeon RX 7900 XTX"},
                   *Table);
  Chooser.rowsInForce();
  for (const TuningRow &Row : *Table) {
    Type Elements = Row.Elements.value_or(Type::F16);
    Trans Ops = Row.Ops.value_or(Trans::NN);
    choose(Chooser, {Elements, Row.M, Row.N, Row.K, Ops});
    choose(Chooser, {Elements, 1000, MaxExtent, 64, Ops});
  }
  return 0;
}
