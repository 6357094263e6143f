#include "Kernel/MetadataDirectives.h"

using namespace llvm;

namespace dotasm::assembler {

static constexpr StringLiteral EndOfMetadata = ".end_amdgpu_metadata";

MetadataDirectives::MetadataDirectives(const DirectiveContext &Parts,
                                       KernelEmitter &Emitter,
                                       const RegisterFollower &Follower,
                                       CodeMap *Map)
    : DirectiveContext(Parts), Emitter(Emitter), Follower(Follower), Map(Map) {
  Symbols.addDirective(
      ".amdgpu_metadata",
      [this](StringRef Name, Cursor &Args) { return parseBlock(Name, Args); });
  Symbols.addDirective(EndOfMetadata, [this](StringRef Name, Cursor &) {
    return Input.error(Name, "'" + Name + "' has no '.amdgpu_metadata'");
  });
}

bool MetadataDirectives::parseBlock(StringRef Directive, Cursor &Args) {
  Place Where = Input.place(Directive);
  std::optional<RawBlock> Block =
      RawBlock::scan(Input, Work, Args, EndOfMetadata);
  if (!Block)
    return Report.error(Where,
                        "'.amdgpu_metadata' has no '" + EndOfMetadata + "'");

  codeobject::CompiledMetadata Compiled =
      codeobject::compileMetadata(Block->Text);
  for (const codeobject::MetadataProblem &Problem : Compiled.Problems) {
    StringRef Rest = StringRef(Block->Text).substr(Problem.Offset);
    size_t Length = Rest.take_while(isNameChar).size();
    Report.error(Rest.empty() ? Where
                              : Block->Where.slice(Problem.Offset, Length),
                 Problem.Message);
  }
  if (Compiled.Problems.empty())
    Written.push_back({std::move(Compiled.MessagePack), Where});
  record({}, Where);
  if (Map)
    Map->addMetadataBlock(std::move(*Block));
  return true;
}

void MetadataDirectives::addKernel(codeobject::KernelMetadata Kernel,
                                   Place Where) {
  record(Kernel.Name, Where);
  Derived.Target = Target.current().fullId();
  Derived.Kernels.push_back(std::move(Kernel));
}

void MetadataDirectives::emitNote(std::vector<uint8_t> MessagePack) {
  auto UsedBy = [&](StringRef Symbol) {
    Symbol.consume_back(".kd");
    return Follower.usedBy(Symbol);
  };
  if (Follower.followsAny())
    if (Error E = codeobject::raiseRegisterCounts(MessagePack, UsedBy)
                      .moveInto(MessagePack))
      Report.error(Place(), toString(std::move(E)));
  Emitter.emitNote(codeobject::makeMetadataNote(MessagePack));
}

void MetadataDirectives::endOfSource() {
  // Like llvm-mc, a note for each block that was written out.
  if (Derived.Kernels.empty()) {
    for (const Document &Block : Written)
      emitNote(Block.MessagePack);
    return;
  }

  // Otherwise a single note, since not every reader looks past the first.
  Derived.Version = codeobject::Metadata::versionFor(Target.version());
  std::vector<uint8_t> All = Derived.encode();
  for (const Document &Block : reverse(Written)) {
    auto Merged = codeobject::mergeMetadata(Block.MessagePack, All);
    if (Merged)
      All = std::move(*Merged);
    else
      Report.error(Block.Where, toString(Merged.takeError()));
  }
  emitNote(All);
}

void MetadataDirectives::record(StringRef Kernel, Place Where) {
  Work.spend(4 * Budget::Object);
  if (Map)
    Map->addMetadata(Kernel, {}, Where);
}

} // namespace dotasm::assembler
