#include "dotasm/ISA/Target.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::isa {

#include "Processors.inc"

static constexpr StringLiteral TriplePrefix = "amdgcn-amd-amdhsa--";

ArrayRef<Processor> processors() { return ProcessorTable; }

std::optional<Feature> findFeature(StringRef Name) {
  for (unsigned Index = 0; Index < NumFeatures; ++Index)
    if (Name == nameOf(Feature(Index)))
      return Feature(Index);
  return std::nullopt;
}

ArrayRef<Hazard> hazards() { return HazardTable; }

const Hazard &hazardOf(Feature Id) {
  return *find_if(HazardTable, [&](const Hazard &H) { return H.Id == Id; });
}

const Processor *findProcessor(StringRef Name) {
  for (const Processor &P : ProcessorTable)
    if (P.Name == Name)
      return &P;
  return nullptr;
}

const Processor *findProcessorByMachine(unsigned ElfMachine) {
  for (const Processor &P : ProcessorTable)
    if (P.ElfMachine == ElfMachine)
      return &P;
  return nullptr;
}

std::string describe(ProcessorSet Set) {
  SmallVector<const Processor *> Real;
  for (const Processor &P : ProcessorTable)
    if (!P.isGeneric())
      Real.push_back(&P);

  SmallVector<std::string> Parts;
  for (size_t First = 0; First < Real.size(); ++First) {
    if (!Real[First]->isIn(Set))
      continue;
    size_t Last = First;
    while (Last + 1 < Real.size() && Real[Last + 1]->isIn(Set))
      ++Last;
    Parts.push_back(Real[First]->Name.str());
    if (Last - First < 2)
      continue;
    Parts.back() +=
        Last + 1 == Real.size() ? " onward" : " to " + Real[Last]->Name.str();
    First = Last;
  }
  if (Parts.size() < 2)
    return Parts.empty() ? "no processor" : Parts[0];
  return join(drop_end(Parts), ", ") + " and " + Parts.back();
}

static Error unknownProcessor(StringRef Name) {
  NearestName Nearest(Name);
  SmallVector<StringRef> Names;
  for (const Processor &P : ProcessorTable) {
    Names.push_back(P.Name);
    if (P.Name.equals_insensitive(Name) || !Name.starts_with("gfx"))
      Nearest.consider(P.Name);
  }
  return createStringError("unknown processor '" + Name +
                           "'; the processors are " + join(Names, ", ") +
                           Nearest.suggestion());
}

Expected<Target> Target::parse(StringRef Id) {
  Id.consume_front(TriplePrefix);
  SmallVector<StringRef, 2> Parts;
  Id.split(Parts, ':');

  Target T;
  T.Cpu = findProcessor(Parts[0]);
  if (!T.Cpu)
    return unknownProcessor(Parts[0]);
  T.CuMode = T.has(Feature::OnlyCuMode);
  if (T.has(Feature::XnackReplay))
    T.XnackMode = Xnack::Any;
  for (StringRef Setting : drop_begin(Parts)) {
    if (Setting != "xnack+" && Setting != "xnack-")
      return createStringError("unknown setting '" + Setting + "' in '" + Id +
                               "'; a target id may end in :xnack+ or :xnack-");
    if (T.XnackMode == Xnack::Unsupported)
      return createStringError(
          T.Cpu->Name + " has no xnack setting; drop ':" + Setting + "'");
    if (T.XnackMode != Xnack::Any)
      return createStringError("'" + Id + "' sets xnack twice");
    T.XnackMode = Setting.back() == '+' ? Xnack::On : Xnack::Off;
  }
  return T;
}

std::string Target::id() const {
  return Cpu->Name.str() + (XnackMode == Xnack::On    ? ":xnack+"
                            : XnackMode == Xnack::Off ? ":xnack-"
                                                      : "");
}

std::string Target::fullId() const { return TriplePrefix.str() + id(); }

} // namespace dotasm::isa
