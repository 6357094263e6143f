#include "Formats/IsaMatrices.h"

#include "dotasm/Emu/MatrixLayout.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::driver {

static constexpr unsigned Side = emu::MatrixLayout::Side;

/// A row of boxes for each 16 lanes, and a box for each register. Lanes of one
/// row differ only in the line of the matrix that they hold.
static std::string drawOperand(const emu::MatrixLayout &Layout, Role Of,
                               unsigned WaveSize, StringRef Indent) {
  bool IsFactor = Of != Role::Dst;
  // By the first lane and the register: the first and the last index there.
  std::map<unsigned, std::map<unsigned, std::pair<unsigned, unsigned>>> Rows;
  for (unsigned Index = 0; Index < Layout.length(Of); ++Index) {
    auto At =
        IsFactor ? Layout.place(Of, 0, Index) : Layout.place(Of, Index, 0);
    Rows[At.Lane].try_emplace(At.Register, Index, Index).first->second.second =
        Index;
  }
  for (unsigned Lane = Side;
       IsFactor && Layout.repeatsFactors() && Lane < WaveSize; Lane += Side)
    Rows[Lane] = Rows[0];

  constexpr unsigned LabelWidth = 12;
  std::string Margin = Indent.str() + std::string(LabelWidth, ' ');
  std::string Heading = formatv("{0}{1,-12}", Indent, "register"),
              Rule = Margin;
  for (unsigned Register : make_first_range(Rows[0])) {
    Heading += formatv("  {0,-5} ", Register);
    Rule += "+-------";
  }
  std::string Picture = StringRef(Heading).rtrim().str() + "\n" + Rule + "+\n";
  for (const auto &[Lane, Boxes] : Rows) {
    Picture += formatv("{0}lanes {1,-6}", Indent,
                       utostr(Lane) + "-" + utostr(Lane + Side - 1));
    for (auto [First, Last] : make_second_range(Boxes))
      Picture +=
          formatv("| {0,-5} ",
                  utostr(First) + (First == Last ? "" : "-" + utostr(Last)));
    Picture += "|\n";
  }
  return Picture + Rule + "+\n";
}

std::string drawMatrices(const Form &F, bool Wave64, StringRef Indent) {
  if (!emu::MatrixLayout::isKnown(F))
    return {};
  Instruction I = {.Description = &F, .Wave64 = Wave64};
  copy(F.Base, I.Words);
  emu::MatrixLayout Layout(I);
  unsigned WaveSize = Wave64 ? 64 : 32;

  std::string Text =
      formatv("\n{0}In wave{1}, with the lower index in the lower bits "
              "of a register:\n",
              Indent, WaveSize);
  auto Add = [&](Role Of, StringRef Title) {
    Text += formatv("\n{0}{1}\n{2}", Indent, Title,
                    drawOperand(Layout, Of, WaveSize, Indent));
  };
  Add(Role::Src0, Layout.isSparse()
                      ? "A (src0): lane n has row n % 16, and these of the "
                        "elements that it keeps"
                      : "A (src0): lane n has row n % 16, at these k");
  if (Layout.isSparse())
    Text += formatv(
        "{0}src2 has two bits for each, in the same lane and order: its "
        "place among its four.\n",
        Indent);
  Add(Role::Src1, "B (src1): lane n has column n % 16, at these k");
  Add(Role::Dst,
      Layout.isSparse()
          ? "D (dst): lane n has column n % 16, in these rows"
          : "C (src2) and D (dst): lane n has column n % 16, in these rows");
  if (Layout.repeatsFactors() && F.operand(Role::Dst)->ValueType.Width == 16)
    Text +=
        formatv("{0}Each is in its register's low half, or with op_sel:[0,0,1] "
                "in the high one.\n",
                Indent);
  return Text;
}

} // namespace dotasm::driver
