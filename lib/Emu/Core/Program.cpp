#include "Core/Workgroup.h"
#include "Debug/Probe.h"
#include "Observers/Warnings.h"

#include "dotasm/Support/Threads.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace dotasm::emu {

Program::Program(std::unique_ptr<Loaded> Kernel) : Kernel(std::move(Kernel)) {}
Program::Program(Program &&) noexcept = default;
Program &Program::operator=(Program &&) noexcept = default;
Program::~Program() = default;

Expected<Program> Program::load(const codeobject::CodeObject &Object,
                                const codeobject::Kernel &Kernel,
                                LoadOptions Options) {
  if (Kernel.Code.empty())
    return createStringError("the descriptor of kernel '" + Kernel.Name +
                             "' does not point to code");
  Expected<std::vector<uint8_t>> Image =
      codeobject::loadImage(Object, ImageAddress);
  if (!Image)
    return Image.takeError();
  return Program(std::make_unique<Loaded>(Object, Kernel, std::move(*Image),
                                          std::move(Options)));
}

std::optional<Extent> Program::requiredBlock() const {
  if (!Kernel->Meta || !Kernel->Meta->RequiredWorkgroupSize)
    return std::nullopt;
  Extent Block;
  copy(*Kernel->Meta->RequiredWorkgroupSize, Block.begin());
  return Block;
}

static void add(Traffic &To, const Traffic &More) {
  To.Read += More.Read;
  To.Written += More.Written;
}

static void countStretches(DecodedCode &Code, Tally &Counts) {
  for (auto [Id, Times] : enumerate(Counts.Stretches)) {
    const DecodedInstruction *S = Times ? &Code[Id] : nullptr;
    for (unsigned Left = S ? S->Starts->Length : 0; Left; --Left, S = S->Next)
      Counts.Executed[S->Id] += Times;
  }
}

static Statistics summarize(const LoadedKernel &Kernel,
                            ArrayRef<Tally> Tallies) {
  Statistics Result;
  size_t NumInstructions = 0;
  for (const Tally &T : Tallies) {
    add(Result.Global, T.Global);
    add(Result.Scalar, T.Scalar);
    add(Result.Lds, T.Lds);
    add(Result.Scratch, T.Scratch);
    NumInstructions = std::max(NumInstructions, T.Executed.size());
  }
  Result.Instructions.reserve(NumInstructions);
  for (size_t Id = 0; Id < NumInstructions; ++Id) {
    InstructionCount Count;
    for (const Tally &T : Tallies)
      if (Id < T.Executed.size()) {
        Count.Executed += T.Executed[Id];
        Count.LdsBankConflicts += T.BankConflicts[Id];
      }
    if (!Count.Executed)
      continue;
    const DecodedInstruction &S = Kernel.Code[Id];
    Count.Address = S.Address;
    Count.Code = S.Code;
    Result.WaveInstructions += Count.Executed;
    Result.DualInstructions += S.Code.isDual() ? Count.Executed : 0;
    Result.ByClass[unsigned(classify(S.Code))] += Count.Executed;
    Result.LdsBankConflicts += Count.LdsBankConflicts;
    Result.Instructions.push_back(Count);
  }
  sort(Result.Instructions,
       [](const InstructionCount &A, const InstructionCount &B) {
         return A.Address < B.Address;
       });
  return Result;
}

Expected<Statistics> Program::launch(const Memory &Global,
                                     const Launch &Request) const {
  if (Error E = Dispatch::validate(*Kernel, Request))
    return E;
  Dispatch Owner(*Kernel, Global, Request);
  constexpr uint64_t MaxThreads = 256;
  uint64_t NumThreads = Request.Threads
                            ? Request.Threads
                            : hardware_concurrency().compute_thread_count();
  NumThreads = std::max<uint64_t>(
      1, std::min({NumThreads, Owner.Order.Total, MaxThreads}));
  if (!Request.Observers.empty() || Request.RestoresMemory ||
      !Request.WriterQueries.empty())
    NumThreads = 1;

  std::vector<Observer *> Observers = Request.Observers;
  auto Probes = Probe::createAll(Owner);
  if (!Probes)
    return Probes.takeError();
  for (const std::unique_ptr<Probe> &P : *Probes)
    Observers.push_back(P.get());

  std::vector<Tally> Tallies(NumThreads);
  runOnThreads(NumThreads, [&](size_t Thread) {
    Tally &Counts = Tallies[Thread];
    Workgroup Group(Owner, Observers);
    Group.runAll();
    Counts = std::move(Group.tally());
    countStretches(Owner.Kernel.Code, Counts);
  });

  if (Request.Warn)
    warn(Owner, Tallies);
  if (const std::optional<Problem> &P = Owner.Order.firstProblem())
    return Kernel->report(*P);
  for (const std::unique_ptr<Probe> &P : *Probes)
    P->finish();
  Statistics Result = summarize(*Kernel, Tallies);
  Result.Workgroups = Owner.Order.Total;
  Result.Waves = Result.Workgroups *
                 divideCeil(Owner.WorkItems, Kernel->Target.waveSize());
  return Result;
}

} // namespace dotasm::emu
