// Reads a fuzzer's bytes as a row of choices, to write programs that get past
// the parser.

#ifndef DOTASM_TEST_FUZZ_CHOICES_H
#define DOTASM_TEST_FUZZ_CHOICES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace dotasm::fuzz {

class Choices {
public:
  /// In a pattern, `%` and this letter stand for one of these patterns. The
  /// first is taken once the bytes have run out, so it must not lead back here.
  struct Rule {
    char Letter;
    llvm::ArrayRef<const char *> Patterns;
  };

  Choices(llvm::ArrayRef<uint8_t> Bytes, llvm::ArrayRef<Rule> Rules)
      : Bytes(Bytes), Rules(Rules) {}

  bool empty() const { return Bytes.empty(); }
  uint8_t next() { return empty() ? 0 : Bytes.consume_front(); }

  std::string expand(llvm::StringRef Pattern) {
    std::string Text;
    for (size_t I = 0; I < Pattern.size(); ++I) {
      if (Pattern[I] != '%') {
        Text += Pattern[I];
        continue;
      }
      ++I;
      for (const Rule &R : Rules)
        if (R.Letter == Pattern[I])
          Text += expand(R.Patterns[next() % R.Patterns.size()]);
    }
    return Text;
  }

private:
  llvm::ArrayRef<uint8_t> Bytes;
  llvm::ArrayRef<Rule> Rules;
};

} // namespace dotasm::fuzz

#endif // DOTASM_TEST_FUZZ_CHOICES_H
