#include "Macro/Template.h"

#include "Source/Cursor.h"

#include "llvm/ADT/STLExtras.h"

#include <charconv>

using namespace llvm;

namespace dotasm::assembler {

static bool isParameterChar(char C) { return isNameChar(C) && C != '?'; }

void Template::compile(StringRef Body, ArrayRef<StringRef> Parameters,
                       Syntax Rules) {
  BodySize = Body.size();
  Padded.assign(Body.begin(), Body.end());
  Padded.append(Block, '\0');
  Holes.clear();
  HasCounters = false;
  for (size_t At = 0; At < Body.size();) {
    if (!Rules.AltMacro)
      At = Body.find('\\', At);
    if (At == StringRef::npos)
      break;
    uint32_t Begin = At;
    auto AddHole = [&](uint32_t Filling) {
      Holes.push_back({Begin, uint32_t(At), Filling});
    };

    bool Backslash = Body[At] == '\\';
    StringRef Rest = Body.substr(At += Backslash);
    if (Backslash && Rest.starts_with("()")) {
      At += 2;
      AddHole(Nothing);
      continue;
    }
    if (Backslash &&
        (Rest.starts_with('+') || (Rules.HasSerial && Rest.starts_with('@')))) {
      ++At;
      AddHole(Rest[0] == '+' ? Count : Serial);
      HasCounters = true;
      continue;
    }

    size_t Length = 0;
    while (Length < Rest.size() && isParameterChar(Rest[Length]))
      ++Length;
    At += Backslash ? Length : std::max<size_t>(Length, 1);
    const StringRef *Found = find(Parameters, Rest.take_front(Length));
    bool Joined = Rules.AltMacro && Rest.substr(Length).starts_with('&');
    if (Found != Parameters.end()) {
      At += Joined;
      AddHole(Found - Parameters.begin());
    } else if (Backslash && Joined) {
      Begin = At++;
      AddHole(Nothing);
    }
  }
}

StringRef Template::fill(Hole H, const Substitutions &With, Digits &Buffer) {
  if (H.Filling < Count)
    return With.Arguments[H.Filling];
  if (H.Filling == Nothing)
    return "";
  char *End = std::to_chars(Buffer, std::end(Buffer),
                            H.Filling == Serial ? With.Serial : With.Count)
                  .ptr;
  return {Buffer, size_t(End - Buffer)};
}

uint64_t Template::sizeBound(const Substitutions &With) const {
  uint64_t Size = Padded.size();
  for (const Hole &H : Holes)
    Size +=
        H.Filling < Count ? With.Arguments[H.Filling].size() : sizeof(Digits);
  return Size;
}

char *Template::expand(const Substitutions &With, char *Out) const {
  const char *Body = Padded.data();
  const StringRef *Arguments = With.Arguments.data();
  size_t Copied = 0;
  Digits Buffer;
  for (Hole H : Holes) {
    size_t Size = H.Begin - Copied;
    std::memcpy(Out, Body + Copied, Block);
    if (Size > Block)
      std::memcpy(Out, Body + Copied, Size);
    Out = copyShort(H.Filling < Count ? Arguments[H.Filling]
                                      : fill(H, With, Buffer),
                    Out + Size);
    Copied = H.End;
  }
  return std::copy(Body + Copied, Body + BodySize, Out);
}

std::pair<uint32_t, uint32_t> Template::sourceOf(const Substitutions &With,
                                                 uint32_t Offset,
                                                 uint32_t Length) const {
  // The piece of the body behind the character at At: itself, or its hole.
  auto Behind = [&](uint32_t At) -> std::pair<uint32_t, uint32_t> {
    uint32_t Copied = 0;
    Digits Buffer;
    for (const Hole &H : Holes) {
      if (At < H.Begin - Copied)
        break;
      At -= H.Begin - Copied;
      size_t Size = fill(H, With, Buffer).size();
      if (At < Size)
        return {H.Begin, H.End};
      At -= Size;
      Copied = H.End;
    }
    uint32_t Begin = std::min<size_t>(Copied + At, BodySize);
    return {Begin, Begin + 1};
  };
  uint32_t Begin = Behind(Offset).first;
  return {Begin, Length ? Behind(Offset + Length - 1).second - Begin : 0};
}

} // namespace dotasm::assembler
