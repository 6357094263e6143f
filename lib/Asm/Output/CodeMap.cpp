#include "Output/CodeMap.h"

#include "dotasm/Support/Sorting.h"

#include "Source/Cursor.h"

#include "dotasm/CodeObject/Metadata.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dotasm::assembler {

void CodeMap::beginName(StringRef Name, isa::RegRange Range,
                        BlockNames::Declaration::Kinds Kind) {
  endName(Name);
  auto &Declarations = KernelBlocks.back().Declarations;
  OpenNames[Name.str()] = Declarations.size();
  Declarations.push_back(
      {Name.str(), Kind, Range.First, Range.Count, NumStatements, UINT32_MAX});
}

void CodeMap::endName(StringRef Name) {
  if (auto Open = OpenNames.extract(Name.str()))
    KernelBlocks.back().Declarations[Open.mapped()].End = NumStatements;
}

void CodeMap::addDescriptor(StringRef Kernel, StringRef Directive,
                            Place Where) {
  Descriptors[{Kernel.str(), Directive.str()}] = Where;
}

void CodeMap::addDescriptorValue(StringRef Kernel, StringRef Directive,
                                 uint64_t Value) {
  DescriptorValues[{Kernel.str(), Directive.str()}] = Value;
}

void CodeMap::addMetadata(StringRef Kernel, StringRef Key, Place Where) {
  Metadata[{Kernel.str(), Key.str()}] = Where;
}

void CodeMap::setAddresses(
    function_ref<std::optional<uint64_t>(const MCFragment &)> AddressOf) {
  size_t Kept = 0;
  for (Run R : Runs)
    if (std::optional<uint64_t> Address = AddressOf(*R.Fragment))
      Runs[Kept++] = {nullptr, R.Begin, R.End, *Address};
  Runs.resize(Kept);
  SortedRuns = Runs;
  sortBy(SortedRuns, [&](const Run &R) {
    return R.Address + Statements[R.Begin].CodeOffset;
  });

  for (Inserted &I : Insertions)
    I.Address += AddressOf(*std::exchange(I.Fragment, nullptr)).value_or(0);
  sortBy(Insertions, &Inserted::Address);
}

const CodeMap::Inserted *CodeMap::insertedAt(uint64_t Address) const {
  auto Found = partition_point(
      Insertions, [&](const Inserted &I) { return I.Address < Address; });
  return Found != Insertions.end() && Found->Address == Address ? &*Found
                                                                : nullptr;
}

std::string CodeMap::whyInserted(uint64_t Address) const {
  const Inserted *Found = insertedAt(Address);
  return Found ? Found->Why.str() : "";
}

std::optional<std::pair<uint32_t, uint64_t>>
CodeMap::writtenAt(uint64_t Address) const {
  auto After = partition_point(SortedRuns, [&](const Run &R) {
    return R.Address + Statements[R.Begin].CodeOffset <= Address;
  });
  if (After == SortedRuns.begin())
    return std::nullopt;
  const Run &R = *std::prev(After);
  auto First = Statements.begin();
  auto Found = std::prev(std::partition_point(
      First + R.Begin, First + R.End,
      [&](const Statement &S) { return R.Address + S.CodeOffset <= Address; }));
  return {{Found - First, R.Address + Found->CodeOffset}};
}

std::optional<uint32_t> CodeMap::statementAt(uint64_t Address) const {
  if (const Inserted *Found = insertedAt(Address))
    return Found->Statement;
  auto Found = writtenAt(Address);
  return Found ? std::optional(Found->first) : std::nullopt;
}

const isa::Form *CodeMap::formAt(uint64_t Address) const {
  auto Found = writtenAt(Address);
  if (!Found || Found->second != Address)
    return nullptr;
  uint32_t Index = Statements[Found->first].Form;
  return Index == NoForm ? nullptr : &Forms[Index];
}

/// Operands end at a comma, or at a space with no operator to bridge it.
static StringRef takeOperand(Cursor &At) {
  At.peek();
  const char *Start = At.Ptr;
  for (int Brackets = 0;;) {
    Token Next = Token::at(At.Ptr);
    bool IsGap = Next.Is == Token::Space || Next.Is == Token::Comment;
    if (Next.Is == Token::End || (Brackets <= 0 && Next.Text == ","))
      break;
    if (Brackets <= 0 && IsGap && !StringRef("+-*/<>&^").contains(At.Ptr[-1])) {
      Cursor Ahead = At;
      StringRef Following = Ahead.token();
      if (Token::at(Ahead.Ptr).Is != Token::Operator || *Following.end() != ' ')
        break;
    }
    Brackets += (Next.Text == "[" || Next.Text == "(") -
                (Next.Text == "]" || Next.Text == ")");
    At.Ptr = Next.Text.end();
  }
  return At.since(Start);
}

/// The mnemonic if there is no such operand.
static StringRef findOperand(const std::string &Statement,
                             std::optional<unsigned> Index) {
  Cursor At(Statement.c_str());
  StringRef Mnemonic = At.identifier();
  for (unsigned Count = 0; Index && !At.atEnd(); At.consume(',')) {
    if (StringRef(At.Ptr).starts_with("::")) {
      At.Ptr += 2;
      At.identifier();
    } else if (StringRef Operand = takeOperand(At); Count++ == *Index) {
      return Operand;
    }
  }
  return Mnemonic;
}

std::optional<SourceMap::Origin>
CodeMap::instruction(uint64_t Address, std::optional<unsigned> Operand) const {
  std::optional<uint32_t> Index = statementAt(Address);
  if (!Index)
    return std::nullopt;
  Place Start{Statements[*Index].Text, Statements[*Index].TextOffset};
  std::string Text = Sources->statementAt(Start);
  // An instruction that is inserted, or written as data, has no operands to
  // point at.
  if (Text[0] == '.' || insertedAt(Address))
    Operand.reset();
  StringRef Piece = findOperand(Text, Operand);
  return Sources->resolve(
      Start.slice(Piece.data() - Text.data(), Piece.size()));
}

template <typename Map>
static Place lookUp(const Map &Places, StringRef Kernel, StringRef Key) {
  Kernel.consume_back(".kd");
  auto Found = Places.find({Kernel.str(), Key.str()});
  if (Found == Places.end())
    Found = Places.find({Kernel.str(), ""});
  return Found == Places.end() ? Place() : Found->second;
}

std::optional<SourceMap::Origin>
CodeMap::descriptor(std::string_view Kernel, std::string_view Directive) const {
  if (Place Where = lookUp(Descriptors, Kernel, Directive))
    return Sources->resolve(Where);
  return std::nullopt;
}

std::optional<uint64_t>
CodeMap::descriptorValue(std::string_view Kernel,
                         std::string_view Directive) const {
  auto Found =
      DescriptorValues.find({std::string(Kernel), std::string(Directive)});
  if (Found == DescriptorValues.end())
    return std::nullopt;
  return Found->second;
}

std::optional<SourceMap::Origin> CodeMap::metadata(std::string_view Kernel,
                                                   std::string_view Key) const {
  Place Where = lookUp(Metadata, Kernel, Key);
  if (Kernel.empty() && !Key.empty() && !Blocks.empty())
    Where = {};
  for (auto Block = Blocks.begin(); !Where && Block != Blocks.end(); ++Block)
    if (auto Offset = codeobject::locateInMetadata(Block->Text, Kernel, Key))
      Where = Block->Where.slice(
          *Offset, Token::at(Block->Text.c_str() + *Offset).Text.size());
  if (!Where)
    Where = lookUp(Metadata, "", "");
  if (!Where)
    return std::nullopt;
  return Sources->resolve(Where);
}

const CodeMap::KernelBlock *
CodeMap::blockOf(std::optional<uint32_t> Statement) const {
  auto Next = partition_point(
      KernelBlocks, [&](const KernelBlock &B) { return B.End <= Statement; });
  return Next != KernelBlocks.end() && Next->Begin <= Statement ? &*Next
                                                                : nullptr;
}

std::optional<SourceMap::Storage>
CodeMap::findName(uint64_t Address, std::string_view Name) const {
  std::optional<uint32_t> Index = statementAt(Address);
  const KernelBlock *Block = blockOf(Index);
  if (!Block)
    return std::nullopt;
  for (const BlockNames::Declaration &D : Block->Declarations)
    if (D.Name == Name && Index >= D.Begin && Index < D.End)
      return Storage{false, D.First, D.Count};
  for (const LdsArray &Array : reverse(Block->Arrays))
    if (Array.Name == Name && Index >= Array.Begin)
      return Array.Bytes;
  return std::nullopt;
}

std::string CodeMap::registerName(uint64_t Address, unsigned Reg) const {
  std::optional<uint32_t> Index = statementAt(Address);
  const KernelBlock *Block = blockOf(Index);
  if (!Block)
    return "";
  for (const BlockNames::Declaration &D : reverse(Block->Declarations)) {
    if (Index < D.Begin || Index >= D.End || Reg - D.First >= D.Count)
      continue;
    if (D.Count == 1)
      return D.Name;
    return D.Name + "[" + std::to_string(Reg - D.First) + "]";
  }
  return "";
}

std::string CodeMap::fileText(std::string_view File) const {
  return Sources->fileText(File).str();
}

bool CodeMap::inKernelBlock(uint64_t Address) const {
  return blockOf(statementAt(Address));
}

std::optional<BlockNames> CodeMap::blockNames(uint64_t Address) const {
  const KernelBlock *Block = blockOf(statementAt(Address));
  if (!Block)
    return std::nullopt;
  BlockNames Names{{}, Block->Declarations, Block->Arguments};
  for (BlockNames::Declaration &D : Names.Declarations) {
    D.Begin -= Block->Begin;
    D.End -= Block->Begin;
  }
  // What did not reach the linked object keeps the address 0.
  Names.Lines.resize(Block->End - Block->Begin);
  for (auto R = partition_point(
           Runs, [&](const Run &Each) { return Each.End <= Block->Begin; });
       R != Runs.end() && R->Begin < Block->End; ++R)
    for (uint32_t I = std::max(R->Begin, Block->Begin);
         I < std::min(R->End, Block->End); ++I)
      Names.Lines[I - Block->Begin].Address =
          R->Address + Statements[I].CodeOffset;
  for (auto [Index, Uses] : Block->Uses)
    Names.Lines[Index - Block->Begin].Names = Uses;
  return Names;
}

} // namespace dotasm::assembler
