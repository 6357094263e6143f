#include "Kernel/BlockScope.h"
#include "Directive/KeyValues.h"
#include "Operand/OperandKeywords.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using dotasm::codeobject::LaunchValue;

namespace dotasm::assembler {
namespace {

using Declaration = BlockNames::Declaration;

struct ArgumentType {
  StringLiteral Name, OpenClName;
  unsigned Size;
};
constexpr ArgumentType ArgumentTypes[] = {
    {"ptr", "void*", 8},   {"u8", "uchar", 1},  {"i8", "char", 1},
    {"u16", "ushort", 2},  {"i16", "short", 2}, {"f16", "half", 2},
    {"bf16", "bfloat", 2}, {"u32", "uint", 4},  {"i32", "int", 4},
    {"f32", "float", 4},   {"u64", "ulong", 8}, {"i64", "long", 8},
    {"f64", "double", 8}};

/// What the runtime fills in. From code object v5 on, each has a fixed offset
/// from the end of the explicit arguments.
struct HiddenArgument {
  StringLiteral Name;
  unsigned Offset, Size;
};
constexpr HiddenArgument HiddenArguments[] = {
    {"hidden_block_count_x", 0, 4},    {"hidden_block_count_y", 4, 4},
    {"hidden_block_count_z", 8, 4},    {"hidden_group_size_x", 12, 2},
    {"hidden_group_size_y", 14, 2},    {"hidden_group_size_z", 16, 2},
    {"hidden_remainder_x", 18, 2},     {"hidden_remainder_y", 20, 2},
    {"hidden_remainder_z", 22, 2},     {"hidden_global_offset_x", 40, 8},
    {"hidden_global_offset_y", 48, 8}, {"hidden_global_offset_z", 56, 8},
    {"hidden_grid_dims", 64, 2},       {"hidden_dynamic_lds_size", 120, 4}};

/// What is before the dot names a group, which is freed as one.
constexpr std::pair<LaunchValue, StringLiteral> LaunchNames[] = {
    {LaunchValue::KernargSegmentPtr, "kernarg"},
    {LaunchValue::WorkgroupIdX, "workgroup_id.x"},
    {LaunchValue::WorkgroupIdY, "workgroup_id.y"},
    {LaunchValue::WorkgroupIdZ, "workgroup_id.z"},
    {LaunchValue::WorkItemIdX, "workitem_id.x"},
    {LaunchValue::WorkItemIdY, "workitem_id.y"},
    {LaunchValue::WorkItemIdZ, "workitem_id.z"}};

/// As far as the offset of a scalar load reaches.
constexpr unsigned MaxKernargBytes = 1 << 20;
constexpr unsigned NumReadBanks = 4;

template <class T, size_t N>
const T *findNamed(const T (&Table)[N], StringRef Name) {
  const T *Found =
      find_if(Table, [&](const T &Row) { return Row.Name == Name; });
  return Found == std::end(Table) ? nullptr : Found;
}

} // namespace

BlockScope::BlockScope(const DirectiveContext &Parts, CodeMap *Map, Place Where,
                       const codeobject::LaunchLayout &Launch)
    : DirectiveContext(Parts), Map(Map) {
  if (Map)
    Map->beginKernelBlock();
  for (const codeobject::LaunchSlot &Slot : Launch.Slots)
    nameLaunchSlot(Slot, Where);
}

/// dotasm.inc reads `workitem_id.y`, `workitem_id.y.shift` and so on.
void BlockScope::nameLaunchSlot(const codeobject::LaunchSlot &Slot,
                                Place Where) {
  const auto *Named = find_if(
      LaunchNames, [&](const auto &Row) { return Row.first == Slot.Value; });
  if (Named == std::end(LaunchNames))
    return;
  StringRef Name = Named->second, Group = Name.split('.').first;

  Entry &E = Entries[Group];
  E.Where = Where;
  nameRegisters(Name, Slot.Registers, Declaration::Launch);
  E.Attributes.push_back(Name.str());
  addAttribute(E, Name + ".shift", Slot.Shift);
  addAttribute(E, Name + ".bits", Slot.Bits);

  isa::Reg First = Slot.Registers.First;
  if (!isa::isSgpr(First) && !isa::isVgpr(First))
    return;
  E.Pool = isa::isVgpr(First) ? &Vgprs : &Sgprs;
  unsigned Index = First - registers(*E.Pool, 0, 0).First;
  if (!E.Pool->findOverlap(Index, Slot.Registers.Count))
    E.Pool->take(Group, Index, Slot.Registers.Count);
}

void BlockScope::defineConstant(StringRef Name, int64_t Value, Place Where) {
  Entries[Name] = {Where, nullptr, /*CanFree=*/false};
  Symbols.defineLocal(Name, Value);
}

void BlockScope::addAttribute(Entry &E, const Twine &Name, int64_t Value) {
  Symbols.defineLocal(E.Attributes.emplace_back(Name.str()), Value);
}

BlockScope::Entry &BlockScope::declare(StringRef Name, Allocator *Pool) {
  return Entries[Name] = {Input.place(Name), Pool};
}

void BlockScope::nameRegisters(StringRef Name, isa::RegRange Range,
                               Declaration::Kinds Kind) {
  Symbols.defineLocal(Name, Range);
  if (Map)
    Map->beginName(Name, Range, Kind);
}

void BlockScope::undefine(StringRef Name) {
  Symbols.undefineLocal(Name);
  if (Map)
    Map->endName(Name);
}

void BlockScope::release(StringRef Name) {
  auto Found = Entries.find(Name);
  Entry E = std::move(Found->second);
  if (E.Pool)
    E.Pool->release(Name);
  undefine(Name);
  Entries.erase(Found);
  for (const std::string &Attribute : E.Attributes)
    undefine(Attribute);
  for (const std::string &Alias : E.Aliases)
    release(Alias);
  if (auto Owner = Entries.find(E.Owner); Owner != Entries.end())
    erase(Owner->second.Aliases, Name);
}

void BlockScope::close() {
  for (const auto &[Name, E] : Entries) {
    undefine(Name);
    for (const std::string &Attribute : E.Attributes)
      undefine(Attribute);
  }
  Entries.clear();
  if (Map)
    Map->endKernelBlock();
}

StringRef BlockScope::scanNewName(Cursor &Args, bool IsConstant) {
  StringRef Token = Args.token(), Name = Args.identifier();
  // These are registers only before a bracket, which a constant never has.
  bool IsHarmless = IsConstant && (Name == "s" || Name == "v");
  if (Name.empty()) {
    Input.error(Token, "expected a name to declare");
  } else if (!IsHarmless && isReservedName(Name)) {
    Input.error(Name, "'" + Name +
                          "' is a register or modifier; choose another name");
  } else if (auto Found = Entries.find(Name); Found != Entries.end()) {
    Input.error(Name, "'" + Name + "' is already declared in this kernel");
    Report.note(Found->second.Where, "declared here");
  } else if (auto Stem = Entries.find(Name.rsplit('.').first);
             Stem != Entries.end() &&
             is_contained(Stem->second.Attributes, Name)) {
    Input.error(Name, "'" + Name + "' is an attribute of '" + Stem->first() +
                          "'; choose another name");
  } else {
    return Name;
  }
  return {};
}

bool BlockScope::parseArg(Cursor &Args) {
  StringRef Name = scanNewName(Args, /*IsConstant=*/true);
  if (Name.empty())
    return false;
  Args.consume(',');
  StringRef Type = Args.token();
  Args.identifier();
  codeobject::Argument Arg;
  Arg.Name = Name;
  bool Placed = Type.starts_with("hidden_") ? placeHidden(Type, Arg)
                                            : placeExplicit(Type, Args, Arg);
  // A name is declared even after an error, so that its uses raise no more.
  defineConstant(Name, Arg.Offset, Input.place(Name));
  addAttribute(Entries[Name], Name + ".size", Arg.Size);
  Symbols[Name].Argument = ++NumDeclaredArguments;
  if (Map)
    Map->addArgument({Name.str(), uint32_t(Arg.Offset), uint32_t(Arg.Size)});
  if (!Placed)
    return false;
  KernargSize = std::max<unsigned>(KernargSize, Arg.Offset + Arg.Size);
  Arguments.insert(partition_point(Arguments,
                                   [&](const codeobject::Argument &Other) {
                                     return Other.Offset < Arg.Offset;
                                   }),
                   Arg);
  return true;
}

bool BlockScope::placeExplicit(StringRef Type, Cursor &Args,
                               codeobject::Argument &Arg) {
  const ArgumentType *Known = findNamed(ArgumentTypes, Type);
  if (!Known) {
    Input.error(Type, "expected the argument's type: " +
                          join(map_range(ArgumentTypes,
                                         [](auto &Row) { return Row.Name; }),
                               ", "));
    return false;
  }
  if (KernargSize > ExplicitSize)
    return Input.error(Type,
                       "explicit arguments must come before the hidden ones");
  unsigned Count = 1;
  if (Args.consume(',') &&
      !scanBounded(*this, Args, "the count", 1, MaxKernargBytes, Count))
    return false;
  Arg.Offset = alignTo(ExplicitSize, Known->Size);
  Arg.Size = uint64_t(Count) * Known->Size;
  if (Arg.Offset + Arg.Size > MaxKernargBytes)
    return Input.error(Type, "the arguments take more than " +
                                 Twine(MaxKernargBytes) +
                                 " bytes; pass a pointer to them");
  bool IsBuffer = Type == "ptr" && Count == 1;
  Arg.ValueKind = IsBuffer ? "global_buffer" : "by_value";
  Arg.AddressSpace = IsBuffer ? "global" : "";
  Arg.TypeName = Known->OpenClName;
  if (Count > 1)
    Arg.TypeName += "[" + std::to_string(Count) + "]";
  ExplicitSize = Arg.Offset + Arg.Size;
  KernargAlignment = std::max(KernargAlignment, Known->Size);
  return true;
}

bool BlockScope::placeHidden(StringRef Type, codeobject::Argument &Arg) {
  auto Refuse = [&](const Twine &Why) {
    return Input.error(Type, "'" + Type + "' " + Why);
  };
  const HiddenArgument *Known = findNamed(HiddenArguments, Type);
  if (!Known) {
    NearestName Nearest(Type);
    for (const HiddenArgument &Row : HiddenArguments)
      Nearest.consider(Row.Name);
    return Refuse("is not a hidden argument of kernel blocks" +
                  Nearest.suggestion());
  }
  if (Target.version() < 5)
    return Refuse("needs code object version 5 or later");
  if (any_of(Arguments, [&](auto &Other) { return Other.ValueKind == Type; }))
    return Refuse("is already an argument");
  constexpr unsigned HiddenAlignment = 8;
  Arg.Offset = alignTo(ExplicitSize, HiddenAlignment) + Known->Offset;
  Arg.Size = Known->Size;
  Arg.ValueKind = Type;
  KernargAlignment = HiddenAlignment;
  return true;
}

void BlockScope::describe(codeobject::KernelMetadata &Kernel) const {
  Kernel.Arguments = Arguments;
  // Scalar loads read whole words.
  Kernel.KernargSegmentSize = alignTo(KernargSize, 4);
  Kernel.KernargSegmentAlign = KernargAlignment;
  Kernel.GroupSegmentFixedSize = Lds.peak();
}

bool BlockScope::scanAlignment(Cursor &Args, unsigned Max,
                               unsigned &Alignment) {
  StringRef Token = Args.token();
  unsigned Value = 0;
  if (!scanBounded(*this, Args, "the alignment", 1, Max, Value))
    return false;
  if (!isPowerOf2_32(Value))
    return Input.error(Token, "the alignment must be a power of two, not " +
                                  Twine(Value));
  Alignment = Value;
  return true;
}

bool BlockScope::parseRegisters(Cursor &Args, Allocator &Pool) {
  StringRef Name = scanNewName(Args);
  if (Name.empty())
    return false;
  static constexpr StringRef Keys[] = {"align", "at", "bank"};
  bool IsScalar = &Pool == &Sgprs;
  Request Wanted;
  auto ScanOption = [&](StringRef Key) {
    if (Key == "align")
      return scanAlignment(Args, bit_floor(Pool.capacity()), Wanted.Alignment);
    if (Key == "bank")
      return scanBounded(*this, Args, "the bank", 0, NumReadBanks - 1,
                         Wanted.Bank.emplace());
    return scanBounded(*this, Args, "the register number", 0,
                       Pool.capacity() - 1, Wanted.At.emplace());
  };
  bool Scanned =
      (!consumeCommaBeforeOperand(Args) ||
       scanBounded(*this, Args, "the count", 1, UINT16_MAX, Wanted.Count)) &&
      scanOptions(*this, Args, ArrayRef(Keys).drop_back(IsScalar), ScanOption);
  // Instructions take SGPR pairs at even numbers, and more at multiples of 4.
  if (IsScalar)
    Wanted.Alignment =
        std::max(Wanted.Alignment, std::min(bit_ceil(Wanted.Count), 4u));
  // A range that is placed by hand may serve as single registers.
  else if (Target.current().has(isa::Feature::AlignedVgprs) &&
           Wanted.Count > 1 && !Wanted.At && !Wanted.Bank)
    Wanted.Alignment = std::max(Wanted.Alignment, 2u);

  std::optional<unsigned> First;
  if (Scanned)
    First = allocate(Name, Pool, Wanted);
  unsigned Count = std::min(Wanted.Count, Pool.capacity());
  nameRegisters(Name, registers(Pool, First.value_or(0), Count),
                Wanted.At ? Declaration::Pinned : Declaration::Allocated);
  addAttribute(declare(Name, &Pool), Name + ".count", Count);
  return First.has_value();
}

bool BlockScope::parseLds(Cursor &Args) {
  StringRef Name = scanNewName(Args, /*IsConstant=*/true);
  if (Name.empty())
    return false;
  Request Wanted;
  auto ScanOperands = [&] {
    if (!consumeCommaBeforeOperand(Args))
      return Input.error(Args.token(),
                         "expected a comma and the size in bytes");
    if (!scanBounded(*this, Args, "the size", 1, INT32_MAX, Wanted.Count))
      return false;
    // Enough for the widest access that can tile the whole range.
    Wanted.Alignment = std::clamp(1u << countr_zero(Wanted.Count), 4u, 16u);
    return scanOptions(*this, Args, {"align"}, [&](StringRef) {
      return scanAlignment(Args, bit_floor(Lds.capacity()), Wanted.Alignment);
    });
  };
  std::optional<unsigned> Offset;
  if (ScanOperands())
    Offset = allocate(Name, Lds, Wanted);
  Symbols.defineLocal(Name, Offset.value_or(0));
  addAttribute(declare(Name, &Lds), Name + ".size", Wanted.Count);
  if (Map && Offset)
    Map->beginLdsName(Name, *Offset, Wanted.Count);
  return Offset.has_value();
}

std::optional<unsigned> BlockScope::allocate(StringRef Name, Allocator &Pool,
                                             const Request &Wanted) {
  auto Refuse = [&](const Twine &Why) {
    Input.error(Name, "'" + Name + "' " + Why);
    return std::nullopt;
  };
  unsigned Remainder = Wanted.Bank.value_or(0);
  unsigned Step = std::max(Wanted.Alignment, Wanted.Bank ? NumReadBanks : 1);
  if (Remainder % Wanted.Alignment)
    return Refuse("cannot be both in bank " + Twine(Remainder) +
                  " and aligned to " + Twine(Wanted.Alignment));

  std::optional<unsigned> First = Wanted.At;
  if (!First) {
    First = Pool.findRoom(Wanted.Count, Step, Remainder);
  } else if (*First % Step != Remainder) {
    return Refuse("must start at a multiple of " + Twine(Step) +
                  (Remainder ? " plus " + std::to_string(Remainder) : ""));
  } else if (*First + Wanted.Count > Pool.capacity()) {
    return Refuse("would run past the last register, " +
                  isa::registerName(registers(Pool, Pool.capacity() - 1, 1)));
  } else if (auto *Other = Pool.findOverlap(*First, Wanted.Count)) {
    return Refuse("would overlap " + describe(Pool, *Other));
  }
  if (First)
    Pool.take(Name, *First, Wanted.Count);
  else
    reportExhausted(Name, Pool, Wanted);
  return First;
}

void BlockScope::reportExhausted(StringRef Name, const Allocator &Pool,
                                 const Request &Wanted) {
  constexpr size_t MaxListed = 24;
  auto Largest = to_vector_of<Allocator::Holder>(Pool.holders());
  Work.spend(Budget::Evaluation * Largest.size());
  sort(Largest, [](auto &A, auto &B) {
    return std::tie(B.Count, A.First) < std::tie(A.Count, B.First);
  });
  std::string List;
  for (const Allocator::Holder &Held : ArrayRef(Largest).take_front(MaxListed))
    List += (List.empty() ? "; held by " : ", ") + describe(Pool, Held);
  if (Largest.size() > MaxListed)
    List += " and " + std::to_string(Largest.size() - MaxListed) + " more";

  StringRef Kind = &Pool == &Lds ? "LDS" : &Pool == &Sgprs ? "SGPRs" : "VGPRs";
  bool IsScattered = Pool.available() >= Wanted.Count;
  Input.error(Name, "out of " + Kind + ": '" + Name + "' needs " +
                        Twine(Wanted.Count) + (&Pool == &Lds ? " bytes" : "") +
                        " and " + Twine(Pool.available()) + " of " +
                        Twine(Pool.capacity()) + " are free" +
                        (IsScattered ? ", but not in one aligned run" : "") +
                        List);
  if (!Largest.empty())
    Report.note(Entries[Largest.front().Name].Where,
                "the largest is declared here; '.free NAME' hands back what is "
                "no longer needed");
}

isa::RegRange BlockScope::registers(const Allocator &Pool, unsigned First,
                                    unsigned Count) const {
  isa::Reg Base = &Pool == &Vgprs ? isa::reg::Vgpr0 : isa::reg::Sgpr0;
  return {isa::Reg(Base + First), uint16_t(Count)};
}

std::string BlockScope::describe(const Allocator &Pool,
                                 const Allocator::Holder &Held) const {
  return Held.Name + " (" +
         (&Pool == &Lds
              ? std::to_string(Held.Count) + " bytes"
              : isa::registerName(registers(Pool, Held.First, Held.Count))) +
         ")";
}

bool BlockScope::scanSlice(Cursor &Args, isa::RegRange &Range) {
  unsigned Low = 0;
  if (!scanBounded(*this, Args, "the index", 0, Range.Count - 1, Low))
    return false;
  unsigned High = Low;
  if (Args.consume(':') &&
      !scanBounded(*this, Args, "the last index", Low, Range.Count - 1, High))
    return false;
  if (!Args.consume(']'))
    return Input.error(Args.token(), "expected ']'");
  Range = {isa::Reg(Range.First + Low), uint16_t(High - Low + 1)};
  return true;
}

bool BlockScope::parseAlias(Cursor &Args) {
  StringRef Name = scanNewName(Args);
  if (Name.empty())
    return false;
  Args.consume(',');
  StringRef Token = Args.token(), Other = Args.identifier();
  isa::RegRange Range = Symbols.namedRegisters(Other);
  if (!Range.Count)
    return Input.error(Token, "expected the name of registers, as in '.alias " +
                                  Name + ", acc[0:3]'");
  while (Args.consume('['))
    if (!scanSlice(Args, Range))
      return false;

  // Launch values such as workitem_id.x belong to their group.
  std::string Owner(Entries.contains(Other) ? Other : Other.rsplit('.').first);
  if (!Entries[Owner].Owner.empty())
    Owner = Entries[Owner].Owner;
  Entries[Owner].Aliases.push_back(Name.str());
  Entry &E = declare(Name, nullptr);
  E.Owner = Owner;
  nameRegisters(Name, Range, Declaration::Alias);
  addAttribute(E, Name + ".count", Range.Count);
  return true;
}

bool BlockScope::parseFree(Cursor &Args) {
  do {
    StringRef Token = Args.token();
    auto Found = Entries.find(Args.identifier());
    if (Found == Entries.end()) {
      NearestName Nearest(Token);
      for (const auto &[Name, E] : Entries)
        if (E.CanFree)
          Nearest.consider(Name);
      return Input.error(Token, Token.empty()
                                    ? "expected a name to free"
                                    : "'" + Token.str() +
                                          "' is not declared, or is already "
                                          "freed" +
                                          Nearest.suggestion());
    }
    if (!Found->second.CanFree)
      return Input.error(
          Token,
          "'" + Token + "' is a constant; only registers and LDS are freed");
    release(Token);
  } while (Args.consume(','));
  return true;
}

} // namespace dotasm::assembler
