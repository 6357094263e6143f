#include "Archive.h"

#include "llvm/ADT/StringExtras.h"

#include <climits>

using namespace llvm;

namespace dotasm::codeobject {

static constexpr StringLiteral ArchiveMagic = "!<arch>\n",
                               ThinMagic = "!<thin>\n";

/// A member's header is text in fields of fixed widths.
static constexpr size_t HeaderSize = 60, NameWidth = 16, SizeAt = 48,
                        SizeWidth = 10;

bool isArchive(ArrayRef<uint8_t> File) {
  return toStringRef(File).starts_with(ArchiveMagic) ||
         toStringRef(File).starts_with(ThinMagic);
}

Error forEachMember(ArrayRef<uint8_t> File,
                    function_ref<Error(StringRef, ArrayRef<uint8_t>)> Visit) {
  StringRef Rest = toStringRef(File), LongNames;
  // Its members are other files, which a caller may not want opened.
  if (!Rest.consume_front(ArchiveMagic))
    return createStringError(
        "a thin archive only names its members; give those files instead");
  while (!Rest.empty()) {
    size_t Size = 0, Number = 0;
    if (Rest.substr(SizeAt + SizeWidth, 2) != "`\n" ||
        Rest.substr(SizeAt, SizeWidth).rtrim(' ').getAsInteger(10, Size) ||
        Size > Rest.size() - HeaderSize)
      return createStringError("the archive is truncated or damaged at byte " +
                               Twine(File.size() - Rest.size()));
    StringRef Name = Rest.take_front(NameWidth).rtrim(' '),
              Contents = Rest.substr(HeaderSize, Size);
    Rest = Rest.substr(HeaderSize + Size + Size % 2);

    // GNU keeps long names in a table, and BSD before the contents.
    if (Name == "//") {
      LongNames = Contents;
    } else if (Name.starts_with('/') &&
               !Name.substr(1).getAsInteger(10, Number)) {
      Name = LongNames.substr(Number, PATH_MAX).split('\n').first;
    } else if (Name.starts_with("#1/") &&
               !Name.substr(3).getAsInteger(10, Number)) {
      Name = Contents.take_front(Number).rtrim('\0');
      Contents = Contents.substr(Number);
    }
    if (is_contained({"/", "//", "/SYM64/"}, Name) ||
        Name.starts_with("__.SYMDEF"))
      continue;
    if (Error E = Visit(Name.rtrim('/'), arrayRefFromStringRef(Contents)))
      return E;
  }
  return Error::success();
}

} // namespace dotasm::codeobject
