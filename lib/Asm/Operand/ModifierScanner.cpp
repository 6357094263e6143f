#include "Operand/ModifierScanner.h"

#include "Operand/NotationScanner.h"

#include "dotasm/ISA/StrayBits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

using isa::Modifier;
using isa::SymbolGroup;

Outcome ModifierScanner::scanModifier() {
  StringRef Name = peekName();
  if (Name.empty())
    return Outcome::Absent;
  const Keyword *K = findKeyword(Name);
  Cursor After(Name.end());
  bool HasValue = After.consume(':') && *After.Ptr != ':';
  // A symbol may have a flag's name, where an operand is still to come.
  bool WantsOperand = S.NumOperands < S.First->NumWritten;
  bool IsFlag = K && K->Kind == Keyword::Flag;
  if (IsFlag && !K->IsReserved && WantsOperand && !HasValue &&
      !S.First->HasModifiers.has(K->Sets))
    return Outcome::Absent;
  bool IsKey = K && (K->Kind == Keyword::Keyed || K->Kind == Keyword::Divide);
  if (!HasValue &&
      (IsFlag ? WantsOperand && (Context.isSymbol(Name) ||
                                 Context.namedRegisters(Name).Count)
              : WantsOperand || (K && !IsKey) || Context.isSymbol(Name) ||
                    Context.namedRegisters(Name).Count))
    return Outcome::Absent;
  if (HasValue && Name == isa::StrayBitsName) {
    C.Ptr = After.Ptr;
    bool Scanned = scanInteger(S.StrayBits);
    S.StrayBitsText = {Name.begin(), C.Ptr};
    return outcome(Scanned);
  }
  if (!IsFlag && !IsKey)
    return outcome(
        fail(Name, "unknown modifier '" + Name + "'" + suggestModifier(Name)));
  if (IsKey != HasValue)
    return outcome(fail(Name, "'" + Name +
                                  (IsKey ? "' needs a colon and a value"
                                         : "' takes no value")));
  if (S.Modifiers.has(K->Sets))
    return outcome(fail(Name, "'" + Name + "' sets again what '" +
                                  S.textOf({.Modifier = K->Sets}) +
                                  "' has set"));

  C.Ptr = HasValue ? After.Ptr : Name.end();
  int64_t Value = K->Value;
  unsigned Length = 0;
  if (HasValue && !scanModifierValue(*K, Value, Length))
    return Outcome::Failed;
  if (HasValue && !Context.isSelfContained()) {
    Operand = BlockNames::Uses::InModifier;
    noteArgument(since(After.Ptr));
  }
  S.set(K->Sets, Value, Length);
  S.ModifierText[unsigned(K->Sets)] = {Name.begin(), C.Ptr};
  return Outcome::Found;
}

bool ModifierScanner::scanModifierValue(const Keyword &K, int64_t &Value,
                                        unsigned &Length) {
  unsigned Lanes = 0;
  switch (K.Sets) {
  case Modifier::OutputScale:
    return scanOutputScale(K, Value);
  case Modifier::DppControl:
    return scanDppPattern(K, Value);
  case Modifier::Dpp8Lanes:
    return scanList(Value, Lanes, 3, 8, 8);
  case Modifier::TemporalHint:
    return scanTemporalHint(Value);
  case Modifier::DataFormat:
    return scanBufferFormat(Value);
  case Modifier::Dimension:
    return scanDimension(Value);
  case Modifier::BoundControl:
    // On GFX10 the old spelling bound_ctrl:0 names the value that lanes get,
    // and so sets the bit just as bound_ctrl:1 does.
    if (!scanInteger(Value, 0, 1, K.Name))
      return false;
    Value |= Target.has(isa::Feature::BoundCtrlAlwaysSet);
    return true;
  case Modifier::Offset:
    if (const isa::ModifierInfo *Info = S.First->modifier(K.Sets))
      if (Outcome O = NotationScanner(*this).scanNotation(Info->Written, Value);
          O != Outcome::Absent)
        return O == Outcome::Found;
    break;
  default:
    break;
  }
  const isa::ModifierSyntax &Syntax = isa::syntaxOf(K.Sets);
  if (Syntax.Style == isa::ModifierStyle::AsList)
    return scanList(Value, Length, 1, 1, 4);
  if (Syntax.Style == isa::ModifierStyle::AsSymbol)
    return scanSymbolOrInteger(Syntax.Symbols, Value, INT32_MAX, K.Name);
  return scanInteger(Value, Open::Always);
}

bool ModifierScanner::scanList(int64_t &Value, unsigned &Length,
                               unsigned ElementWidth, unsigned MinLength,
                               unsigned MaxLength) {
  if (!expect('['))
    return false;
  Value = 0;
  do {
    int64_t Element = 0;
    if (Length == MaxLength)
      return failHere("this list has at most " + Twine(MaxLength) +
                      " elements");
    if (!scanInteger(Element, 0, (1 << ElementWidth) - 1, "the element",
                     Open::IfComputed))
      return false;
    Value |= Element << Length++ * ElementWidth;
  } while (C.consume(','));
  if (Length < MinLength)
    return failHere("this list needs " + Twine(MinLength) + " elements");
  return expect(']');
}

bool ModifierScanner::scanOutputScale(const Keyword &K, int64_t &Value) {
  const char *Start = C.Ptr;
  int64_t Factor = 0;
  if (!scanInteger(Factor))
    return false;
  bool Divides = K.Kind == Keyword::Divide;
  Value = Factor == 1 ? 0 : Divides ? 3 : Factor / 2;
  return Factor == 1 || Factor == 2 || (Factor == 4 && !Divides) ||
         fail(since(Start),
              "the result can be scaled by mul:2, mul:4 or div:2");
}

bool ModifierScanner::scanDppPattern(const Keyword &K, int64_t &Value) {
  unsigned Lanes = 0;
  if (K.Value == 0)
    return scanList(Value, Lanes, 2, 4, 4);
  auto [Min, Max] = isa::dppArgumentRange(*isa::dppPatternOf(K.Value + 1));
  if (!scanInteger(Value, Min, Max, K.Name, Open::IfComputed))
    return false;
  Value += K.Value;
  return true;
}

/// `SQ_RSRC_IMG_2D`, or `2D` for short.
bool ModifierScanner::scanDimension(int64_t &Value) {
  C.peek();
  StringRef Name(C.Ptr, skipNameChars(C.Ptr) - C.Ptr);
  std::optional<unsigned> Found = isa::symbolValue(
      SymbolGroup::Dimensions, "SQ_RSRC_IMG_" + Name.upper(), *Target.Cpu);
  if (!Found)
    return scanSymbol(SymbolGroup::Dimensions, Value);
  C.Ptr = Name.end();
  Value = *Found;
  return true;
}

bool ModifierScanner::scanTemporalHint(int64_t &Value) {
  StringRef Name = peekName();
  if (Name.equals_insensitive("TH_DEFAULT")) {
    C.Ptr = Name.end();
    Value = 0;
    return true;
  }
  SymbolGroup Group = isa::hintsOf(*S.First);
  if (Name.starts_with_insensitive("TH_")) {
    // A cache operation is neither a load nor a store, and takes either name.
    if (S.First->Access == isa::MemoryAccess::NoAccess &&
        Name.starts_with("TH_STORE"))
      Group = SymbolGroup::StoreHints;
  }
  return scanSymbolOrInteger(Group, Value, 7, "th");
}

/// One code means LU or WB below system scope and BYPASS at it, so a name with
/// the wrong scope would silently mean the other.
bool ModifierScanner::checkBypass() {
  constexpr int64_t Bypass = 3, System = 3;
  StringRef Text = S.textOf({.Modifier = Modifier::TemporalHint});
  if (S.Values[unsigned(Modifier::TemporalHint)] != Bypass ||
      S.First->Access == isa::MemoryAccess::Updates ||
      !Text.contains_insensitive("TH_"))
    return true;
  bool AtSystem = S.Modifiers.has(Modifier::Scope) &&
                  S.Values[unsigned(Modifier::Scope)] == System;
  return AtSystem == Text.ends_with_insensitive("_BYPASS") ||
         fail(Text, AtSystem ? "with scope:SCOPE_SYS this hint means BYPASS; "
                               "write that, or another scope"
                             : "BYPASS needs scope:SCOPE_SYS");
}

/// `22`, `[BUF_FMT_32_FLOAT]`, or `[BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT]`
/// with either part left out or first.
bool ModifierScanner::scanBufferFormat(int64_t &Value) {
  const char *Start = C.Ptr;
  if (!C.consume('['))
    return scanInteger(Value);
  constexpr StringLiteral Data = "BUF_DATA_FORMAT_", Number = "BUF_NUM_FORMAT_";
  auto StartsPart = [&](StringRef Prefix) {
    return peekName().starts_with_insensitive(Prefix);
  };
  if (!StartsPart(Data) && !StartsPart(Number))
    return scanSymbol(SymbolGroup::BufferFormats, Value) && expect(']');

  std::string Parts[2];
  do {
    bool IsNumber = StartsPart(Number);
    StringRef Name = peekName();
    if (!Parts[IsNumber].empty())
      return failHere("a format has one data layout and one number format");
    if (!scanSymbol(IsNumber ? SymbolGroup::NumberFormats
                             : SymbolGroup::DataLayouts,
                    Value))
      return false;
    Parts[IsNumber] = Name.substr((IsNumber ? Number : Data).size()).upper();
  } while (C.consume(','));
  if (!expect(']'))
    return false;
  std::string Name = "BUF_FMT_" + (Parts[0].empty() ? "8" : Parts[0]) + "_" +
                     (Parts[1].empty() ? "UNORM" : Parts[1]);
  std::optional<unsigned> Found =
      isa::symbolValue(SymbolGroup::BufferFormats, Name, *Target.Cpu);
  Value = Found.value_or(0);
  return Found || fail(since(Start), Target.Cpu->Name + " has no " + Name);
}

} // namespace dotasm::assembler
