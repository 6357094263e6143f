#include "Kernel/KernelBlocks.h"
#include "Directive/KeyValues.h"

using namespace llvm;
using dotasm::codeobject::Field;
using dotasm::codeobject::KernelDescriptor;

namespace dotasm::assembler {

/// The launch state of every block: the kernarg pointer, all workgroup ids, and
/// the work-item ids that can be other than 0.
static KernelDescriptor
launchDescriptor(const isa::Target &Target,
                 const std::optional<std::array<uint64_t, 3>> &Workgroup) {
  constexpr unsigned NumWorkgroupIds = 3, KeepDenormals = 3, SafeSgprTotal = 16;
  KernelDescriptor D = KernelDescriptor::defaults(Target);
  for (Field On : {Field::UserSgprKernargSegmentPtr, Field::WorkgroupIdX,
                   Field::WorkgroupIdY, Field::WorkgroupIdZ})
    D.set(On, 1);
  D.set(Field::WorkItemId, !Workgroup || (*Workgroup)[2] > 1 ? 2
                           : (*Workgroup)[1] > 1             ? 1
                                                             : 0);
  D.set(Field::FloatDenormMode32, KeepDenormals);
  bool MustPad = Target.has(isa::Feature::UserSgprInitBug) && !Target.Wave64;
  D.set(Field::UserSgprCount,
        MustPad ? SafeSgprTotal - NumWorkgroupIds : D.enabledUserSgprs());
  return D;
}

KernelBlocks::KernelBlocks(const DirectiveContext &Parts,
                           KernelEmitter &Emitter, Inserter &Auto, CodeMap *Map,
                           DescriptorDirectives &Descriptors,
                           MetadataDirectives &Metadata)
    : DirectiveContext(Parts), Emitter(Emitter), Auto(Auto), Map(Map),
      Descriptors(Descriptors), Metadata(Metadata) {
  Symbols.addDirective(".kernel", [this](StringRef Directive, Cursor &Args) {
    return parseBegin(Directive, Args);
  });
  Symbols.addDirective(".end_kernel", [this](StringRef Directive, Cursor &) {
    return parseEnd(Directive);
  });
  auto Declaration = [&](StringRef Name, bool (BlockScope::*Parse)(Cursor &)) {
    Symbols.addDirective(
        Name, [this, Parse](StringRef Directive, Cursor &Args) {
          return requireBlock(Directive) && (*Open->Scope.*Parse)(Args);
        });
  };
  Declaration(".arg", &BlockScope::parseArg);
  Declaration(".sreg", &BlockScope::parseSreg);
  Declaration(".vreg", &BlockScope::parseVreg);
  Declaration(".lds", &BlockScope::parseLds);
  Declaration(".alias", &BlockScope::parseAlias);
  Declaration(".free", &BlockScope::parseFree);
}

bool KernelBlocks::requireBlock(StringRef Directive) {
  if (!Open && Target.require(Directive))
    Input.error(Directive, "'" + Directive + "' needs a '.kernel' before it");
  return Open != nullptr;
}

bool KernelBlocks::scanWorkgroup(Cursor &Args, Block &New) {
  unsigned MaxWorkgroupSize = New.Target.limits().MaxWorkgroupSize;
  Args.peek();
  const char *Start = Args.Ptr;
  // `(8, 8)` is a shape, but `(2 + 2) * 16` is an expression.
  Cursor Ahead = Args;
  int64_t Ignored = 0;
  bool Parenthesised = Ahead.consume('(');
  if (Parenthesised && !Expressions.scanConstant(Ahead, Ignored))
    return false;
  bool IsShape = Parenthesised && Ahead.consume(',') && Args.consume('(');

  std::array<uint64_t, 3> Shape = {1, 1, 1};
  for (uint64_t &Extent : Shape) {
    unsigned Value = 0;
    if (!scanBounded(*this, Args, "a workgroup's size", 1, MaxWorkgroupSize,
                     Value))
      return false;
    Extent = Value;
    if (!IsShape || &Extent == &Shape.back() || !Args.consume(','))
      break;
  }
  if (IsShape && !Args.consume(')'))
    return Input.error(Args.token(), "expected ')' after at most three sizes");
  if (uint64_t Total = Shape[0] * Shape[1] * Shape[2]; Total > MaxWorkgroupSize)
    return Input.error(Args.since(Start),
                       "a workgroup has at most " + Twine(MaxWorkgroupSize) +
                           " work-items, not " + Twine(Total));
  New.Workgroup = Shape;
  return true;
}

bool KernelBlocks::scanWave(Cursor &Args, Block &New) {
  StringRef Token = Args.token();
  int64_t Size = 0;
  if (!Expressions.scanConstant(Args, Size))
    return false;
  if (Size != 32 && Size != 64)
    return Input.error(Token,
                       "the wave size must be 32 or 64, not " + Twine(Size));
  if (Size == 64 && New.Target.has(isa::Feature::OnlyWave32))
    return Input.error(Token, New.Target.Cpu->Name + " has only wave32");
  New.Target.Wave64 = Size == 64;
  return true;
}

bool KernelBlocks::parseBegin(StringRef Directive, Cursor &Args) {
  if (!Target.require(Directive))
    return false;
  const isa::Target &Outer = Target.current();
  StringRef Token = Args.token(), Name = Args.name();
  auto New = std::make_unique<Block>(
      Block{Name.str(), Input.place(Name.empty() ? Directive : Name), Outer,
            Outer.Wave64, Auto.kinds()});
  // The block opens even after an error here, so that its lines raise no more.
  if (Name.empty())
    Input.error(Token, "expected the kernel's name");
  bool Scanned =
      !Name.empty() &&
      scanOptions(*this, Args, {"workgroup", "wave"}, [&](StringRef Key) {
        return Key == "wave" ? scanWave(Args, *New) : scanWorkgroup(Args, *New);
      });
  if (Open) {
    Input.error(Directive, "'" + Open->Name +
                               "' has not ended; put '.end_kernel' before this "
                               "line");
    Report.note(Open->Where, "it begins here");
    New->OuterWave64 = Open->OuterWave64;
    parseEnd(Directive);
  }

  Target.setWave64(New->Target.Wave64);
  Descriptors.beginDerived(Name, New->Where);
  Target.takeRegisterUse();
  emitEntry(*New);
  Symbols.beginLabelScope();
  New->Descriptor = launchDescriptor(New->Target, New->Workgroup);
  New->Scope.emplace(static_cast<DirectiveContext &>(*this), Map, New->Where,
                     codeobject::LaunchLayout(New->Target, New->Descriptor));
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    New->Scope->defineConstant(std::string("workgroup.") + "xyz"[Axis],
                               New->Workgroup ? (*New->Workgroup)[Axis] : 0,
                               New->Where);
  Open = std::move(New);
  return Scanned;
}

void KernelBlocks::emitEntry(Block &New) {
  Emitter.alignEntry();
  if (New.Name.empty())
    return;
  if (Symbols.isTaken(New.Name))
    Report.error(New.Where, "'" + New.Name + "' is already defined");
  else if (New.Name.starts_with(".L"))
    Report.error(New.Where,
                 "a name that starts with '.L' stays out of the object, "
                 "so no loader would find this kernel");
  else
    New.Entry = &Emitter.defineEntry(New.Name);
}

bool KernelBlocks::parseEnd(StringRef Directive) {
  if (!requireBlock(Directive))
    return false;
  std::unique_ptr<Block> Done = std::move(Open);
  RegisterUse Named = Done->Scope->peakUse(),
              Numbered = Target.takeRegisterUse();
  constexpr unsigned VccSgprs = 2; // which clang counts too

  codeobject::KernelMetadata Kernel;
  Kernel.Name = Done->Name;
  Kernel.Symbol = Done->Name + ".kd";
  Done->Scope->describe(Kernel);
  Kernel.WavefrontSize = Done->Target.waveSize();
  Kernel.VgprCount = std::max(Named.Vgprs, Numbered.Vgprs);
  Kernel.SgprCount = std::max(Named.Sgprs, Numbered.Sgprs) + VccSgprs;
  Kernel.RequiredWorkgroupSize = Done->Workgroup;
  Kernel.MaxFlatWorkgroupSize = Done->Target.limits().MaxWorkgroupSize;
  if (const auto &Shape = Done->Workgroup)
    Kernel.MaxFlatWorkgroupSize = (*Shape)[0] * (*Shape)[1] * (*Shape)[2];

  Done->Descriptor.set(Field::GroupSegmentFixedSize,
                       Kernel.GroupSegmentFixedSize);
  Done->Descriptor.set(Field::KernargSize, Kernel.KernargSegmentSize);
  Done->Descriptor.set(Field::NextFreeVgpr, Kernel.VgprCount);

  Done->Scope->close();
  Symbols.endLabelScope();
  Target.setWave64(Done->OuterWave64);
  Auto.setKinds(Done->OuterAuto);
  if (!Done->Entry) {
    Descriptors.abandonDerived();
    return true;
  }
  Emitter.endKernel(*Done->Entry,
                    [&] { Descriptors.finishDerived(Done->Descriptor); });
  Metadata.addKernel(std::move(Kernel), Done->Where);
  return true;
}

void KernelBlocks::endOfSource() {
  if (Open)
    Report.error(Open->Where, "'.kernel' has no '.end_kernel'");

  // Instruction prefetch reads up to three cache lines past the last one used.
  constexpr uint32_t CodeEndWord = 0xbf9f0000;
  Emitter.padCode(CodeEndWord, Target.current().limits().CodeCacheLine, 3);
}

} // namespace dotasm::assembler
