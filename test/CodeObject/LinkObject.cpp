// link-object IN.o OUT: runs our linker alone, on another assembler's output.

#include "dotasm/CodeObject/Linker.h"
#include "dotasm/IO/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dotasm;

static int fail(const Twine &Message) {
  errs() << Message << '\n';
  return 1;
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return fail("usage: link-object IN.o OUT");
  std::string Input;
  if (io::Failure Why = io::readFile(Argv[1], Input, 1 << 30))
    return fail(*Why);
  Expected<codeobject::LinkResult> Linked =
      codeobject::link(arrayRefFromStringRef(Input), {.AllowImports = true});
  if (!Linked)
    return fail(toString(Linked.takeError()));
  for (const codeobject::LinkProblem &P : Linked->Problems)
    fail(P.Section + "+" + Twine(P.Offset) + ": " + P.Message);
  if (!Linked->Problems.empty())
    return 1;
  io::Failure Why = io::writeFile(Argv[2], toStringRef(Linked->Bytes));
  return Why ? fail(*Why) : 0;
}
