#include "dotasm/Driver/IsaLookup.h"

#include "Formats/IsaPages.h"

#include "dotasm/ISA/Matcher.h"

#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace dotasm::driver {

static Error findOne(const std::string &Wanted, IsaQuery &Query) {
  isa::Suffix Ignored = isa::Suffix::None;
  const isa::Mnemonic *Name = isa::readMnemonic(Wanted, Ignored);
  if (!Name)
    return createStringError(isa::explainUnknown(Wanted, Query.Cpu));
  if (Query.Cpu && !Query.Cpu->isIn(Name->processors()))
    return createStringError(isa::explainAbsence(*Name, *Query.Cpu));
  Query.Names = {Name};
  return Error::success();
}

/// A processor's list has its own spellings, not the others that it accepts.
static bool isListed(const isa::Mnemonic &Name, const isa::Processor *Cpu) {
  return !Cpu || (Cpu->isIn(Name.processors()) &&
                  Name.forms(Cpu->Generation)[0].name() == Name.name());
}

static Error findMatches(const IsaLookup &Asked, IsaQuery &Query) {
  std::string Lower = StringRef(Asked.Wanted).lower();
  Expected<GlobPattern> Pattern = GlobPattern::create(Lower);
  if (!Pattern)
    return createStringError("'" + Asked.Wanted +
                             "': " + toString(Pattern.takeError()));
  for (const isa::Mnemonic &Name : isa::mnemonics())
    if (isListed(Name, Query.Cpu) && Pattern->match(Name.name()))
      Query.Names.push_back(&Name);
  if (Query.Names.empty())
    return createStringError("no instruction matches '" + Asked.Wanted + "'");
  erase_if(Query.Names, [&](const isa::Mnemonic *Name) {
    return Asked.Search && !isAbout(*Name, Query, *Asked.Search);
  });
  if (Query.Names.empty())
    return createStringError("no instruction is about '" +
                             Asked.Search.value_or("") + "'");
  return Error::success();
}

Expected<std::string> lookUp(const IsaLookup &Asked) {
  IsaQuery Query = {.Cpu = Asked.Cpu, .Wave64 = Asked.Wave64};
  bool IsList =
      Asked.Search || Asked.Wanted.find_first_of("*?[") != std::string::npos;
  if (Error E =
          IsList ? findMatches(Asked, Query) : findOne(Asked.Wanted, Query))
    return E;
  return Asked.AsJson   ? formatIsaJson(Query)
         : Asked.Search ? formatIsaMeanings(Query)
         : IsList       ? formatIsaList(Query)
                        : formatIsaPages(Query);
}

} // namespace dotasm::driver
