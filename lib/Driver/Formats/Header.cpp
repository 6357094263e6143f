#include "dotasm/Driver/Header.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace dotasm::driver {

std::string toIdentifier(StringRef Text) {
  std::string Name = Text.empty() || isDigit(Text[0]) ? "_" : "";
  for (char C : Text)
    Name += isAlnum(C) ? C : '_';
  return Name;
}

std::string formatHeader(StringRef Name, StringRef Stem,
                         ArrayRef<uint8_t> Bytes) {
  constexpr size_t BytesPerLine = 12;
  // Different sources can give one Name. With one guard, the second header
  // would be skipped and a program would get the wrong kernel.
  std::string Taken = "DOTASM_GENERATED_" + Name.str() + "_H";
  std::string Guard =
      Taken + "_" + utohexstr(xxh3_64bits(Bytes) ^ xxh3_64bits(Stem));
  std::string Text = "/* Written by dotasm. Do not edit. */\n#ifndef " + Guard +
                     "\n#define " + Guard + "\n#ifdef " + Taken +
                     "\n#error \"another header defines " + Name.str() +
                     "_data; write one of them with dotasm asm --name\"\n"
                     "#endif\n#define " +
                     Taken + "\n\n#include <stddef.h>\n\n";
  // Loaders read the ELF's tables in place, so the bytes must be aligned.
  Text += "#ifdef _MSC_VER\n__declspec(align(4096))\n#else\n"
          "__attribute__((aligned(4096), unused))\n#endif\n";
  Text += "static const unsigned char " + Name.str() + "_data[] = {";
  Text.reserve(Text.size() + 7 * Bytes.size());
  for (size_t I = 0; I < Bytes.size(); ++I) {
    Text += I % BytesPerLine ? " 0x" : "\n    0x";
    Text += hexdigit(Bytes[I] >> 4, /*LowerCase=*/true);
    Text += hexdigit(Bytes[I] & 15, /*LowerCase=*/true);
    Text += ',';
  }
  Text += "\n};\n#ifndef _MSC_VER\n__attribute__((unused))\n#endif\n"
          "static const size_t " +
          Name.str() + "_size = " + std::to_string(Bytes.size()) +
          ";\n\n#endif\n";
  return Text;
}

} // namespace dotasm::driver
