#include "Kernel/DescriptorDirectives.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using dotasm::codeobject::Field;
using dotasm::codeobject::FieldInfo;
using dotasm::codeobject::KernelDescriptor;

namespace dotasm::assembler {

static constexpr StringLiteral EndDirective = ".end_amdhsa_kernel";

/// Sizes, launch state and register counts, as opposed to modes.
static bool isDerivedByBlocks(Field Id) {
  using enum Field;
  return is_contained({GroupSegmentFixedSize,
                       PrivateSegmentFixedSize,
                       KernargSize,
                       UserSgprCount,
                       UserSgprPrivateSegmentBuffer,
                       UserSgprDispatchPtr,
                       UserSgprQueuePtr,
                       UserSgprKernargSegmentPtr,
                       UserSgprDispatchId,
                       UserSgprFlatScratchInit,
                       UserSgprPrivateSegmentSize,
                       KernargPreloadLength,
                       KernargPreloadOffset,
                       WavefrontSize32,
                       UsesDynamicStack,
                       PrivateSegmentWavefrontOffset,
                       EnablePrivateSegment,
                       WorkgroupIdX,
                       WorkgroupIdY,
                       WorkgroupIdZ,
                       WorkgroupInfo,
                       WorkItemId,
                       NextFreeVgpr,
                       NextFreeSgpr,
                       ReserveVcc,
                       ReserveFlatScratch,
                       ReserveXnackMask},
                      Id);
}

static std::string familiesWith(const FieldInfo &Info) {
  SmallVector<std::string, isa::NumFamilies> Names;
  for (unsigned I = 0; I < isa::NumFamilies; ++I)
    if (Info.existsOn(isa::Family(I)))
      Names.push_back(isa::nameOf(isa::Family(I)));
  std::string Last = Names.pop_back_val();
  return Names.empty() ? Last : join(Names, ", ") + " and " + Last;
}

DescriptorDirectives::DescriptorDirectives(const DirectiveContext &Parts,
                                           KernelEmitter &Emitter,
                                           const RegisterFollower &Follower,
                                           CodeMap *Map)
    : DirectiveContext(Parts), Emitter(Emitter), Follower(Follower), Map(Map) {
  Symbols.addDirective(".amdhsa_kernel", [this](StringRef Name, Cursor &Args) {
    return parseBegin(Name, Args);
  });
  // As directives of their own, fields can come from macros and from `.if`.
  auto Statements = [this](StringRef Name, Cursor &Args) {
    return parseStatements(Name, Args);
  };
  Symbols.addDirective(EndDirective, Statements);
  for (const FieldInfo &Info : codeobject::descriptorFields())
    Symbols.addDirective(Info.Directive, Statements);
  for (StringRef CdnaOnly : {".amdhsa_accum_offset", ".amdhsa_tg_split"})
    Symbols.addDirective(CdnaOnly, Statements);
}

const DescriptorDirectives::Setting *
DescriptorDirectives::Draft::find(Field Id) const {
  auto Found = find_if(Settings, [&](const Setting &S) { return S.Id == Id; });
  return Found == Settings.end() ? nullptr : &*Found;
}

bool DescriptorDirectives::open(StringRef Kernel, Place Where) {
  if (Open) {
    Report.error(Where,
                 "'" + Open->Kernel + "' has not ended; put '" +
                     (Open->IsDerived ? ".end_kernel" : EndDirective.data()) +
                     "' before this line");
    Report.note(Open->Where, "it begins here");
    if (Open->IsDerived)
      return false;
  }
  Open = Draft{Kernel.str(), Where, Target.current()};
  Open->Base = KernelDescriptor::defaults(Open->Target);
  record(Kernel, {}, Where);
  return true;
}

void DescriptorDirectives::beginDerived(StringRef Kernel, Place Where) {
  open(Kernel, Where);
  Open->IsDerived = true;
}

void DescriptorDirectives::finishDerived(const KernelDescriptor &Derived) {
  Open->Base = Derived;
  emit(*std::exchange(Open, std::nullopt));
}

bool DescriptorDirectives::parseBegin(StringRef Directive, Cursor &Args) {
  if (!Target.require(Directive))
    return false;
  StringRef Kernel = Args.name();
  if (Kernel.empty())
    return Input.error(Args.token(), "expected the kernel's name");
  return open(Kernel, Input.place(Kernel)) &&
         (Args.atEnd() || parseStatements(Args.identifier(), Args));
}

/// llvm-mc needs no line break between fields, and sources that have been
/// through the C preprocessor have none.
bool DescriptorDirectives::parseStatements(StringRef Directive, Cursor &Args) {
  for (; Directive != EndDirective; Directive = Args.identifier()) {
    if (!parseField(Directive, Args))
      return false;
    if (Args.peek() != '.')
      return true;
  }
  return parseEnd(Directive);
}

bool DescriptorDirectives::parseField(StringRef Directive, Cursor &Args) {
  auto Refuse = [&](const Twine &Why) {
    return Input.error(Directive, "'" + Directive + "' " + Why);
  };
  const FieldInfo *Info = codeobject::findField(Directive);
  if (!Info)
    return Refuse("is not a descriptor field of GFX10, GFX11 or GFX12");
  if (!Target.require(Directive))
    return false;
  if (!Open)
    return Refuse("belongs between '.amdhsa_kernel NAME' and '" + EndDirective +
                  "'");
  if (Open->IsDerived && isDerivedByBlocks(Info->Id))
    return Refuse("is derived in a kernel block; remove this line");
  if (!Info->existsOn(Open->Target.family()))
    return Refuse("does not exist on " + Open->Target.Cpu->Name + ", only on " +
                  familiesWith(*Info));
  if (const Setting *Earlier = Open->find(Info->Id)) {
    Refuse("is given twice for '" + Open->Kernel + "'");
    Report.note(Earlier->Where, "first given here");
    return false;
  }

  record(Open->Kernel, Info->Directive, Input.place(Directive));
  Args.peek();
  const char *Start = Args.Ptr;
  Setting New{Info->Id};
  bool Scanned = Expressions.scan(Args, New.Value);
  New.IsValid = Scanned;
  New.Where = Input.place(Scanned ? Args.since(Start) : Directive);
  if (!Scanned)
    New.Value = {};
  else if (!New.Value.Deferred)
    checkRange(*Open, New);
  Open->Settings.push_back(New);
  return New.IsValid;
}

bool DescriptorDirectives::parseEnd(StringRef Directive) {
  if (!Target.require(Directive))
    return false;
  if (!Open || Open->IsDerived)
    return Input.error(Directive,
                       "'" + Directive + "' has no '.amdhsa_kernel'");
  for (const FieldInfo &Info : codeobject::descriptorFields())
    if (Info.isRequired() && !Open->find(Info.Id))
      Input.error(Directive, "the descriptor of '" + Open->Kernel +
                                 "' needs '" + Info.Directive + "'");
  emit(*std::exchange(Open, std::nullopt));
  return true;
}

void DescriptorDirectives::checkRange(const Draft &D, Setting &S) {
  const FieldInfo &Info = codeobject::fieldInfo(S.Id);
  uint32_t Maximum = Info.maximum(D.Target.family());
  S.IsValid = uint64_t(S.Value.Constant) <= Maximum;
  if (S.IsValid && Map)
    Map->addDescriptorValue(D.Kernel, Info.Directive, S.Value.Constant);
  if (!S.IsValid)
    Report.error(S.Where, "'" + Info.Directive + "' takes 0 " +
                              (Maximum == 1 ? "or " : "to ") + Twine(Maximum) +
                              ", not " + Twine(S.Value.Constant));
}

KernelDescriptor DescriptorDirectives::build(const Draft &D) {
  KernelDescriptor Built = D.Base;
  auto Apply = [&](const Setting *S) {
    if (S && S->IsValid)
      Built.set(S->Id, S->Value.Constant);
  };
  // The wave size decides how the VGPR count is stored.
  Apply(D.find(Field::WavefrontSize32));
  for (const Setting &S : D.Settings)
    Apply(&S);
  if (!D.IsDerived && !D.find(Field::UserSgprCount))
    Built.set(Field::UserSgprCount, Built.enabledUserSgprs());
  if (all_of(D.Settings, [](const Setting &S) { return S.IsValid; }))
    checkCombinations(D, Built);
  return Built;
}

void DescriptorDirectives::checkCombinations(const Draft &D,
                                             const KernelDescriptor &Built) {
  if (const Setting *Count = D.find(Field::UserSgprCount);
      Count && Count->Value.Constant < Built.enabledUserSgprs())
    Report.error(Count->Where,
                 "the enabled user SGPRs take " +
                     Twine(Built.enabledUserSgprs()) +
                     " registers; raise the count or leave it out");

  bool MayReplay = D.Target.XnackMode == isa::Xnack::On ||
                   D.Target.XnackMode == isa::Xnack::Any ||
                   D.Target.has(isa::Feature::ReplaysAlways);
  if (const Setting *Mask = D.find(Field::ReserveXnackMask);
      Mask && Mask->Value.Constant != MayReplay)
    Report.error(Mask->Where, "'.amdhsa_reserve_xnack_mask' must be " +
                                  Twine(int(MayReplay)) + " for " +
                                  D.Target.id());

  if (const Setting *Size = D.find(Field::WavefrontSize32);
      Size && Built.isWave64() && D.Target.has(isa::Feature::OnlyWave32))
    Report.error(Size->Where, D.Target.Cpu->Name + " has only wave32");

  uint32_t Arguments = Built.get(Field::KernargSize);
  if (const Setting *Length = D.find(Field::KernargPreloadLength);
      Length && Length->Value.Constant && Arguments &&
      4 * (Length->Value.Constant + Built.get(Field::KernargPreloadOffset)) >
          Arguments)
    Report.error(Length->Where, "this preloads words beyond the kernel's " +
                                    Twine(Arguments) + " bytes of arguments");

  const Setting *Shared = D.find(Field::SharedVgprCount);
  if (!Shared || !Shared->Value.Constant)
    return;
  constexpr unsigned MaxBlocks = 63;
  unsigned OwnBlocks =
      Built.get(Field::NextFreeVgpr) / (Built.isWave64() ? 4 : 8) - 1;
  // llvm-mc lets a wave32 that is only the default pass, so sources rely on it.
  if (!Built.isWave64() && (D.IsDerived || D.find(Field::WavefrontSize32)))
    Report.error(Shared->Where, "shared VGPRs exist only in wave64");
  else if (OwnBlocks + 2 * Shared->Value.Constant > MaxBlocks)
    Report.error(Shared->Where,
                 "the kernel's own VGPRs leave room for a shared "
                 "count of at most " +
                     Twine((MaxBlocks - OwnBlocks) / 2));
}

void DescriptorDirectives::record(StringRef Kernel, StringRef Directive,
                                  Place Where) {
  Work.spend(4 * Budget::Object);
  if (Map)
    Map->addDescriptor(Kernel, Directive, Where);
}

void DescriptorDirectives::emit(Draft D) {
  if (Symbols.isTaken(D.Kernel + ".kd")) {
    Report.error(D.Where, "'" + D.Kernel + "' already has a descriptor");
    return;
  }
  bool IsKnown =
      !Follower.follows(D.Kernel) &&
      none_of(D.Settings, [](const Setting &S) { return S.Value.Deferred; });
  // Insertion needs the wave size before the other values are known.
  if (const Setting *Size = D.find(Field::WavefrontSize32);
      Size && Size->IsValid && !Size->Value.Deferred)
    D.Base.set(Size->Id, Size->Value.Constant);
  D.Emitted = Emitter.emitDescriptor(D.Kernel, IsKnown ? build(D) : D.Base);
  if (!IsKnown)
    Waiting.push_back(std::move(D));
}

void DescriptorDirectives::endOfSource() {
  if (Open && !Open->IsDerived)
    Report.error(Open->Where, "'.amdhsa_kernel' has no '" + EndDirective + "'");
}

void DescriptorDirectives::raiseCounts(Draft &D) {
  codeobject::RegisterCounts Used = Follower.usedBy(D.Kernel);
  if (Used.Vgprs > D.Base.get(Field::NextFreeVgpr))
    D.Base.set(Field::NextFreeVgpr, Used.Vgprs);
  for (Setting &S : D.Settings) {
    int64_t Least = S.Id == Field::NextFreeVgpr   ? Used.Vgprs
                    : S.Id == Field::NextFreeSgpr ? Used.Sgprs
                                                  : 0;
    if (S.IsValid && S.Value.Constant < Least) {
      S.Value.Constant = Least;
      checkRange(D, S);
    }
  }
}

void DescriptorDirectives::afterLayout() {
  for (Draft &D : Waiting) {
    for (Setting &S : D.Settings) {
      if (!S.Value.Deferred)
        continue;
      S.IsValid = Emitter.evaluateField(*S.Value.Deferred, S.Value.Constant);
      if (S.IsValid)
        checkRange(D, S);
      else
        Report.error(S.Where, "the value of '" +
                                  codeobject::fieldInfo(S.Id).Directive +
                                  "' never becomes a number; is a symbol in it "
                                  "undefined, or an address?");
    }
    raiseCounts(D);
    Emitter.rewriteDescriptor(D.Emitted, build(D));
  }
  Waiting.clear();
}

} // namespace dotasm::assembler
