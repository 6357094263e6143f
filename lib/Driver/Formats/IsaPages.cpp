#include "Formats/IsaPages.h"

#include "Formats/IsaMatrices.h"

#include "dotasm/Emu/Emulator.h"
#include "dotasm/ISA/Matcher.h"
#include "dotasm/ISA/Reference.h"
#include "dotasm/ISA/Syntax.h"
#include "dotasm/Timing/Hardware.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::driver {

static std::vector<const Form *> formsOf(const Mnemonic &Name,
                                         const IsaQuery &Query) {
  std::vector<const Form *> Found;
  for (unsigned Index = 0; Index < NumFamilies; ++Index)
    for (const Form &F : Name.forms(Family(Index)))
      if (!Query.Cpu || Query.Cpu->isIn(F.Processors))
        Found.push_back(&F);
  return Found;
}

/// "dot accumulate", from DotAccumulate.
static std::string operationName(const Form &F) {
  std::string Words = convertToSnakeFromCamelCase(nameOf(F.Semantics));
  std::ranges::replace(Words, '_', ' ');
  return Words;
}

static StringRef accessOf(const OperandInfo &Info) {
  return !Info.IsWritten ? "read" : Info.IsRead ? "read, written" : "written";
}

static SmallVector<StringRef> namesIn(ImpliedSet Set) {
  SmallVector<StringRef> Names;
  for (unsigned Index = 0; Index < NumImplieds; ++Index)
    if (Set.has(Implied(Index)))
      Names.push_back(nameOf(Implied(Index)));
  return Names;
}

static SmallVector<StringRef> signsOf(const OperandInfo &Info, const Form &F) {
  SmallVector<StringRef> Signs;
  for (auto [Bit, Text] : {std::pair(Info.NegBit, "-x"),
                           {Info.AbsBit, "|x|"},
                           {Info.SextBit, "sext(x)"}})
    if (Bit != NoBit)
      Signs.push_back(Text);
  if (Info.HighBit != NoBit && F.has(Feature::HalfRegisterNames))
    Signs.push_back("x.l and x.h");
  return Signs;
}

static auto writtenOperands(const Form &F) {
  return make_filter_range(
      F.operands(), [](const OperandInfo &Info) { return !Info.Hidden; });
}

/// The one that was asked about, or else the form's last real one, which has
/// the most names for its numbers.
static const Processor &processorFor(const Form &F, const IsaQuery &Query) {
  const Processor *Last = Query.Cpu;
  for (const Processor &Cpu : processors())
    if (!Query.Cpu && Cpu.isIn(F.Processors) && (!Last || !Cpu.isGeneric()))
      Last = &Cpu;
  return *Last;
}

namespace {
/// Texts in the order that they first come, each with its processors.
using TextsByProcessor =
    MapVector<std::string, ProcessorSet, StringMap<unsigned>>;
} // namespace

/// Of each processor's first form: the others differ only in their encoding.
static TextsByProcessor
gather(const Mnemonic &Name, const IsaQuery &Query,
       function_ref<std::string(const Form &, const Processor &)> Describe) {
  TextsByProcessor Texts;
  for (const Processor &Cpu : processors()) {
    ArrayRef<Form> Forms = Name.forms(Cpu.Generation);
    const Form *First =
        find_if(Forms, [&](const Form &F) { return Cpu.isIn(F.Processors); });
    if (First != Forms.end() &&
        (Query.Cpu ? Query.Cpu == &Cpu : !Cpu.isGeneric()))
      if (std::string Text = Describe(*First, Cpu); !Text.empty())
        Texts[Text] |= ProcessorSet(1) << Cpu.Index;
  }
  return Texts;
}

static TextsByProcessor meaningsOf(const Mnemonic &Name,
                                   const IsaQuery &Query) {
  return gather(Name, Query,
                [](const Form &F, const Processor &) { return meaning(F); });
}

bool isAbout(const Mnemonic &Name, const IsaQuery &Query, StringRef Words) {
  std::string Text = Name.name().str();
  for (const Form *F : formsOf(Name, Query))
    if (F->Extended == Extension::NoExtension)
      Text += " " + F->name().str() + " " + meaning(*F) + " " + searchWords(*F);
  auto Split = [](StringRef Whole) {
    std::string Spaced = Whole.lower();
    std::ranges::replace_if(Spaced, std::not_fn(isAlnum), ' ');
    return " " + Spaced;
  };
  Text = Split(Text);
  std::string Wanted = Split(Words);
  return all_of(split(Wanted, ' '), [&](StringRef Word) {
    return StringRef(Text).contains(" " + Word.str());
  });
}

//===-- Text --------------------------------------------------------------===//

/// Breaks Text at spaces. Lines after the first are indented a little more.
static std::string wrap(StringRef Text, unsigned Indent) {
  constexpr size_t Width = 100;
  std::string Lines, Line(Indent - 1, ' ');
  for (StringRef Word : split(Text, ' ')) {
    if (Line.size() + 1 + Word.size() > Width)
      Lines += std::exchange(Line, std::string(Indent + 1, ' ')) + "\n";
    Line += " " + Word.str();
  }
  return Lines + Line + "\n";
}

static std::string describeTexts(const TextsByProcessor &Texts,
                                 unsigned Indent) {
  std::string Lines;
  for (const auto &[Text, Set] : Texts)
    Lines +=
        wrap(Texts.size() > 1 ? describe(Set) + ": " + Text : Text, Indent);
  return Lines;
}

static std::string describeForm(const Form &F, const IsaQuery &Query) {
  bool Wave64 = Query.Wave64;
  std::string Text;
  raw_string_ostream OS(Text);
  auto AddNotation = [&](Notation Written) {
    constexpr unsigned Indent = 15;
    for (const std::string &Line :
         notationSyntax(Written, F, processorFor(F, Query)))
      OS << wrap(Line, Indent);
  };
  OS << formatv("\n  {0}\n    {1}, opcode {2:x}, {3} bytes; {4}; {5}\n",
                syntax(F), encodingName(F), F.Opcode, F.NumWords * 4,
                operationName(F),
                emu::isEmulated(F) ? "emulated" : "not emulated");
  for (const OperandInfo &Info : writtenOperands(F)) {
    OS << formatv("    {0,-8} {1,-11} {2,-14} {3}", operandName(Info),
                  typeName(Info.ValueType), accessOf(Info),
                  describeOperand(Info, Wave64));
    if (SmallVector<StringRef> Signs = signsOf(Info, F); !Signs.empty())
      OS << "; takes " << join(Signs, ", ");
    OS << '\n';
    AddNotation(Info.Written);
  }
  for (auto [Verb, Set] :
       {std::pair("reads", F.ImpliedReads), {"writes", F.ImpliedWrites}})
    if (!Set.empty())
      OS << "    also " << Verb << ' ' << join(namesIn(Set), ", ") << '\n';
  const char *Label = "modifiers";
  for (const ModifierInfo &Info : F.modifiers()) {
    OS << formatv("    {0,-10} {1}\n", std::exchange(Label, ""),
                  modifierSyntax(Info, F));
    AddNotation(Info.Written);
  }
  OS << '\n' << drawLayout(F, "    ") << drawMatrices(F, Wave64, "    ");
  return Text;
}

std::string formatIsaPages(const IsaQuery &Query) {
  std::string Text;
  for (const Mnemonic *Name : Query.Names) {
    std::string OfFamily[NumFamilies];
    for (const Form *F : formsOf(*Name, Query))
      OfFamily[unsigned(F->Generation)] += describeForm(*F, Query);

    Text +=
        Name->name().str() + "\n  on " + describe(Name->processors()) + "\n";
    Text += "\n" + describeTexts(meaningsOf(*Name, Query), 2);
    if (TextsByProcessor Costs = gather(*Name, Query, timing::describeCost);
        !Costs.empty())
      Text += "\n  Modelled cost, in wave32\n" + describeTexts(Costs, 4);
    // Families that agree share a section.
    SmallVector<std::string> Heading;
    for (unsigned Index = 0; Index < NumFamilies; ++Index) {
      if (OfFamily[Index].empty())
        continue;
      Heading.push_back(nameOf(Family(Index)));
      if (Index + 1 < NumFamilies && OfFamily[Index + 1] == OfFamily[Index])
        continue;
      Text += "\n" + join(Heading, ", ") + "\n" + OfFamily[Index];
      Heading.clear();
    }
  }
  return Text;
}

std::string formatIsaList(const IsaQuery &Query) {
  std::string Text;
  for (const Mnemonic *Name : Query.Names) {
    std::vector<const Form *> Forms = formsOf(*Name, Query);
    size_t Emulated =
        count_if(Forms, [](const Form *F) { return emu::isEmulated(*F); });
    Text += formatv("{0,-34} {1,-7} {2,-16} {3}\n", Name->name(),
                    StringRef(encodingName(*Forms[0])).split(' ').first,
                    Emulated == Forms.size() ? "emulated"
                    : Emulated               ? "partly emulated"
                                             : "not emulated",
                    Query.Cpu ? formatv("{0:x}", Forms[0]->Opcode).str()
                              : describe(Name->processors()));
  }
  return Text;
}

std::string formatIsaMeanings(const IsaQuery &Query) {
  std::string Text;
  for (const Mnemonic *Name : Query.Names)
    Text += formatv("{0,-34} {1}\n", Name->name(),
                    meaningsOf(*Name, Query).back().first);
  return Text;
}

//===-- JSON --------------------------------------------------------------===//

static json::Array processorsIn(ProcessorSet Set) {
  json::Array Names;
  for (const Processor &Cpu : processors())
    if (Cpu.isIn(Set))
      Names.push_back(Cpu.Name);
  return Names;
}

static json::Object jsonOf(const Form &F, const IsaQuery &Query) {
  bool Wave64 = Query.Wave64;
  const Processor &Cpu = processorFor(F, Query);
  json::Value Cost = nullptr;
  if (std::optional<timing::Cost> Alu = timing::costOf(F, Cpu))
    Cost = json::Object{{"processor", Cpu.Name},
                        {"cycles", Alu->Cycles.Value},
                        {"latency", Alu->Latency.Value}};
  json::Array Operands, Modifiers, Bits;
  for (const OperandInfo &Info : writtenOperands(F))
    Operands.push_back(
        json::Object{{"name", operandName(Info)},
                     {"type", typeName(Info.ValueType)},
                     {"read", bool(Info.IsRead)},
                     {"written", bool(Info.IsWritten)},
                     {"optional", isOptional(Info, F)},
                     {"accepts", describeOperand(Info, Wave64)},
                     {"takes", json::Array(signsOf(Info, F))},
                     {"symbolic", notationSyntax(Info.Written, F, Cpu)}});
  for (const ModifierInfo &Info : F.modifiers())
    Modifiers.push_back(
        json::Object{{"name", syntaxOf(Info.Sets).Spelling},
                     {"syntax", modifierSyntax(Info, F)},
                     {"default", Info.Default},
                     {"required", bool(Info.Required)},
                     {"symbolic", notationSyntax(Info.Written, F, Cpu)}});
  for (const BitRun &Run : bitLayout(F))
    Bits.push_back(json::Object{
        {"high", Run.High},
        {"low", Run.Low},
        {"name", Run.Name},
        {"value", Run.IsFixed ? json::Value(Run.Value) : nullptr}});
  return json::Object{{"name", F.name()},
                      {"syntax", syntax(F)},
                      {"family", nameOf(F.Generation)},
                      {"encoding", encodingName(F)},
                      {"opcode", F.Opcode},
                      {"bytes", F.NumWords * 4},
                      {"operation", operationName(F)},
                      {"meaning", meaning(F)},
                      {"modelled_cost", std::move(Cost)},
                      {"emulated", emu::isEmulated(F)},
                      {"operands", std::move(Operands)},
                      {"also_reads", json::Array(namesIn(F.ImpliedReads))},
                      {"also_writes", json::Array(namesIn(F.ImpliedWrites))},
                      {"modifiers", std::move(Modifiers)},
                      {"bits", std::move(Bits)}};
}

std::string formatIsaJson(const IsaQuery &Query) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream Json(OS, Query.Names.size() == 1 ? 2 : 0);
  Json.array([&] {
    for (const Mnemonic *Name : Query.Names) {
      json::Array Forms;
      for (const Form *F : formsOf(*Name, Query))
        Forms.push_back(jsonOf(*F, Query));
      Json.value(json::Object{{"mnemonic", Name->name()},
                              {"processors", processorsIn(Name->processors())},
                              {"forms", std::move(Forms)}});
    }
  });
  return Text + "\n";
}

} // namespace dotasm::driver
