// The source map: sixteen bytes an instruction while assembling, and everything
// else worked out when somebody asks.

#ifndef DOTASM_ASM_CODEMAP_H
#define DOTASM_ASM_CODEMAP_H

#include "MC/Position.h"
#include "Source/RawBlock.h"
#include "Source/SourceTree.h"

#include "dotasm/ISA/Form.h"
#include "dotasm/ISA/Register.h"

namespace dotasm::assembler {

class CodeMap final : public SourceMap {
public:
  explicit CodeMap(std::shared_ptr<const SourceTree> Sources)
      : Sources(std::move(Sources)) {}

  /// The statement at Where has emitted code from At on. A directive has no
  /// Description.
  [[gnu::always_inline]] void addCode(Position At, Place Where,
                                      const isa::Form *Description = nullptr) {
    if (Runs.empty() || Runs.back().Fragment != At.Fragment)
      Runs.push_back({At.Fragment, NumStatements, NumStatements});
    // The C++ library does not inline the push of a temporary.
    const Statement Added = {At.Offset, Where.Text, Where.Offset,
                             Description ? uint32_t(Description - Forms.data())
                                         : NoForm};
    Statements.push_back(Added);
    Runs.back().End = ++NumStatements;
  }
  uint32_t size() const { return NumStatements; }
  /// The code of that statement is now at Offset in its fragment.
  void moveCode(uint32_t Index, uint32_t Offset) {
    Statements[Index].CodeOffset = Offset;
  }
  void expectInserted(size_t Count) { Insertions.reserve(Count); }
  /// An instruction that was inserted for that statement. Why must last.
  void addInserted(Position At, uint32_t Index, llvm::StringRef Why) {
    Insertions.push_back(
        {At.Fragment, At.Offset, std::min(Index, NumStatements - 1), Why});
  }
  /// The code that is added between these two calls is a kernel block's.
  void beginKernelBlock() { KernelBlocks.push_back({NumStatements}); }
  void endKernelBlock() { KernelBlocks.back().End = NumStatements; }
  /// A name holds for the code that is added between these two calls.
  void beginName(llvm::StringRef Name, isa::RegRange Range,
                 BlockNames::Declaration::Kinds Kind);
  void beginLdsName(llvm::StringRef Name, unsigned Offset, unsigned Bytes) {
    KernelBlocks.back().Arrays.push_back(
        {Name.str(), {true, Offset, Bytes}, NumStatements});
  }
  void endName(llvm::StringRef Name);
  void addArgument(BlockNames::Argument Declared) {
    KernelBlocks.back().Arguments.push_back(std::move(Declared));
  }
  /// For the statement that was added last.
  [[gnu::always_inline]] void addUses(const BlockNames::Uses &Names) {
    if (Names.Registers || Names.Argument)
      KernelBlocks.back().Uses.emplace_back(NumStatements - 1, Names);
  }
  /// An empty Directive, Kernel or Key stands for the whole.
  void addDescriptor(llvm::StringRef Kernel, llvm::StringRef Directive, Place);
  void addDescriptorValue(llvm::StringRef Kernel, llvm::StringRef Directive,
                          uint64_t Value);
  void addMetadata(llvm::StringRef Kernel, llvm::StringRef Key, Place);
  void addMetadataBlock(RawBlock Block) { Blocks.push_back(std::move(Block)); }

  /// Must come before any query. AddressOf says where a fragment was put.
  void setAddresses(
      llvm::function_ref<std::optional<uint64_t>(const llvm::MCFragment &)>
          AddressOf);

  std::optional<Origin>
  instruction(uint64_t Address, std::optional<unsigned> Operand) const override;
  std::optional<Origin> descriptor(std::string_view Kernel,
                                   std::string_view Directive) const override;
  std::optional<uint64_t>
  descriptorValue(std::string_view Kernel,
                  std::string_view Directive) const override;
  std::optional<Origin> metadata(std::string_view Kernel,
                                 std::string_view Key) const override;
  std::string registerName(uint64_t Address, unsigned Reg) const override;
  bool inKernelBlock(uint64_t Address) const override;
  std::optional<BlockNames> blockNames(uint64_t Address) const override;
  std::string whyInserted(uint64_t Address) const override;
  std::optional<Storage> findName(uint64_t Address,
                                  std::string_view Name) const override;
  std::string fileText(std::string_view File) const override;
  const isa::Form *formAt(uint64_t Address) const override;

private:
  static constexpr uint32_t NoForm = UINT32_MAX;
  struct Statement {
    uint32_t CodeOffset, Text, TextOffset, Form;
  };
  /// The statements of one fragment.
  struct Run {
    const llvm::MCFragment *Fragment;
    uint32_t Begin, End;
    uint64_t Address = 0;
  };
  /// Its bytes can be looked at until another takes its name.
  struct LdsArray {
    std::string Name;
    Storage Bytes;
    uint32_t Begin;
  };
  struct Inserted {
    const llvm::MCFragment *Fragment;
    uint64_t Address; ///< At first its offset in the fragment.
    uint32_t Statement;
    llvm::StringRef Why;
  };
  /// Its declarations count statements from the start of the source.
  struct KernelBlock {
    uint32_t Begin, End = UINT32_MAX;
    std::vector<BlockNames::Declaration> Declarations;
    std::vector<BlockNames::Argument> Arguments;
    std::vector<std::pair<uint32_t, BlockNames::Uses>> Uses;
    std::vector<LdsArray> Arrays;
  };
  using PlacesByKey = std::map<std::pair<std::string, std::string>, Place>;

  const Inserted *insertedAt(uint64_t Address) const;
  /// The last statement that starts at or before Address, and where it does.
  std::optional<std::pair<uint32_t, uint64_t>>
  writtenAt(uint64_t Address) const;
  std::optional<uint32_t> statementAt(uint64_t Address) const;
  const KernelBlock *blockOf(std::optional<uint32_t> Statement) const;

  std::shared_ptr<const SourceTree> Sources;
  llvm::ArrayRef<isa::Form> Forms = isa::forms();
  std::deque<Statement> Statements;
  uint32_t NumStatements = 0;
  /// In the order of the text, and of the addresses.
  std::vector<Run> Runs, SortedRuns;
  std::vector<Inserted> Insertions;
  std::vector<KernelBlock> KernelBlocks;
  std::map<std::string, size_t> OpenNames;
  PlacesByKey Descriptors, Metadata;
  std::map<PlacesByKey::key_type, uint64_t> DescriptorValues;
  std::vector<RawBlock> Blocks;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_CODEMAP_H
