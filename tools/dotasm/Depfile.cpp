#include "Depfile.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::cli {

std::string escapeForMake(StringRef Path) {
  std::string Text;
  for (size_t I = 0; I < Path.size(); ++I) {
    char C = Path[I];
    if (C == '$') {
      Text += '$';
    } else if (C == ' ' || C == '#' || C == ':') {
      // Backslashes count double only before a character that is escaped.
      StringRef Before = Path.take_front(I);
      Text.append(Before.size() - Before.rtrim('\\').size() + 1, '\\');
    }
    Text += C;
  }
  return Text;
}

/// Make and ninja have no common way to quote these, and some would start a
/// recipe or an assignment.
static bool isUnquotable(StringRef Path) {
  return Path.find_first_of("\n\r\t;=|") != StringRef::npos ||
         Path.ends_with('\\');
}

Expected<std::string> formatDepfile(ArrayRef<std::string> Targets,
                                    StringRef Source,
                                    ArrayRef<std::string> Included,
                                    bool HasPhonyRules) {
  SmallVector<StringRef> Paths(Included.begin(), Included.end());
  if (Source != "-")
    Paths.insert(Paths.begin(), Source);
  SmallVector<StringRef> All = Paths;
  All.append(Targets.begin(), Targets.end());
  for (StringRef Path : All) {
    if (!isUnquotable(Path))
      continue;
    std::string Shown;
    raw_string_ostream OS(Shown);
    OS.write_escaped(Path);
    return createStringError("a depfile cannot name '" + Shown +
                             "', because make would misread it; rename the "
                             "file");
  }

  std::string Text = join(Targets, " ") + ":";
  for (StringRef Path : Paths)
    Text += " " + escapeForMake(Path);
  Text += "\n";
  if (HasPhonyRules)
    for (StringRef Path : Included)
      Text += "\n" + escapeForMake(Path) + ":\n";
  return Text;
}

} // namespace dotasm::cli
