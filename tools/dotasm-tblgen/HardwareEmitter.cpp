// Emits what the hardware is: families with their counters, hazards and
// processors.

#include "Emitters.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace dotasm::tblgen {

static constexpr size_t MaxProcessors = 64;

/// "featuresOf({Feature::A, Feature::B})", with Make as the function.
static std::string setText(StringRef Make, StringRef Enum, const Record *R,
                           StringRef Field) {
  std::string Text = Make.str() + "({";
  for (const Record *Member : R->getValueAsListOfDefs(Field))
    Text += (Enum + "::" + Member->getName() + ", ").str();
  return Text + "})";
}

static std::string featuresText(const Record *R) {
  return setText("featuresOf", "Feature", R, "Features");
}

static std::string eventsText(const Record *R) {
  return setText("EventSet::of", "WaitEvent", R, "Events");
}

static void emitCountersOf(const Record *Family, raw_ostream &OS) {
  std::vector<const Record *> Rows = Family->getValueAsListOfDefs("Counters");
  OS << "  {\n";
  for (const Record *Counter : defsInOrder(Family->getRecords(), "Counter")) {
    auto Row = find_if(Rows, [&](const Record *Candidate) {
      return Candidate->getValueAsDef("Which") == Counter;
    });
    if (Row == Rows.end()) {
      OS << "    {\"\", \"\", 0, {}},\n";
      continue;
    }
    OS << formatv("    {{\"{0}\", \"{1}\", {2}, {3}},\n",
                  (*Row)->getValueAsString("Name"),
                  (*Row)->getValueAsString("Wait"),
                  (*Row)->getValueAsInt("Limit"), eventsText(*Row));
  }
  OS << "  },\n";
}

void emitCounters(const RecordKeeper &Records, raw_ostream &OS) {
  OS << "static constexpr CounterInfo CounterTable[][NumCounters] = {\n";
  for (const Record *Family : defsInOrder(Records, "Family"))
    emitCountersOf(Family, OS);
  OS << "};\nstatic constexpr CounterWaits WaitTable[] = {\n";
  for (const Record *Counter : defsInOrder(Records, "Counter"))
    OS << formatv("  {{{0}, {1}},\n", member(Counter, "Wait"),
                  member(Counter, "WaitWithLds"));
  OS << "};\nconstexpr QueueInfo tables::Queues[] = {\n";
  for (const Record *Queue : defsInOrder(Records, "Queue"))
    OS << formatv("  {{{0}, {1}},\n", eventsText(Queue),
                  Queue->getValueAsBit("IsOrdered"));
  OS << "};\n";
}

void emitCures(const RecordKeeper &Records, raw_ostream &OS) {
  for (const Record *C : defsInOrder(Records, "CureInstruction"))
    OS << formatv("static constexpr StringLiteral {0} = \"{1}\";\n",
                  C->getName(), C->getValueAsString("Spelling"));
}

void emitProcessors(const RecordKeeper &Records, raw_ostream &OS) {
  OS << "constexpr FamilyInfo tables::Families[] = {\n";
  for (const Record *Family : defsInOrder(Records, "Family")) {
    OS << "  {.Features = " << featuresText(Family);
    for (StringRef Limit :
         {"LdsPerWorkgroup", "LdsPerCu", "LdsGranule", "MaxWorkgroupSize",
          "SimdsPerCu", "BarriersPerCu", "CodeCacheLine", "LongestClause",
          "Vgprs", "ScalarLatency", "VectorLatency", "FunctionLatency"})
      OS << ", ." << Limit << " = " << Family->getValueAsInt(Limit);
    OS << "},\n";
  }

  OS << "};\nstatic constexpr Hazard HazardTable[] = {\n";
  for (const Record *H : defsInOrder(Records, "Hazard"))
    OS << formatv("  {{\"{0}\", Feature::{1}, {2}, {3}},\n",
                  H->getValueAsString("Name"), H->getName(),
                  H->getValueAsInt("Number"), H->getValueAsBit("OnlyWave64"));

  std::vector<const Record *> Processors = defsInOrder(Records, "Processor");
  if (Processors.size() > MaxProcessors)
    PrintFatalError(Processors[MaxProcessors], "a ProcessorSet holds only " +
                                                   Twine(MaxProcessors) +
                                                   " processors");
  OS << "};\nstatic constexpr Processor ProcessorTable[] = {\n";
  for (auto [Index, P] : enumerate(Processors)) {
    std::vector<int64_t> Version = P->getValueAsListOfInts("Version");
    OS << formatv("  {{\"{0}\", \"{1}\", {2}, {3}, {4}, {5}, {6}, {7}, {8}, "
                  "{9}, {10}, {11}},\n",
                  P->getName(), P->getValueAsString("Generic"), Index,
                  member(P, "Generation"), Version[0], Version[1], Version[2],
                  P->getValueAsInt("ElfMachine"),
                  P->getValueAsInt("VgprsPerSimd"),
                  P->getValueAsInt("VgprGranule"), P->getValueAsInt("MaxWaves"),
                  featuresText(P));
  }
  OS << "};\n";
}

} // namespace dotasm::tblgen
