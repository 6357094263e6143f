#include "dotasm/GemmEmu/Timing.h"

#include "TimedDevice.h"

namespace dotasm::gemm {

/// Sets the figures that come from the kernel's multiplying instructions.
static void weighLoop(const Problem &P, const timing::Profile &Time,
                      ModelledCall &Call) {
  const isa::Processor &Cpu = Time.Product->processor();
  auto CyclesOf = [&](const isa::Instruction &I) -> double {
    std::optional<timing::Cost> Cost = timing::costOf(I.form(), Cpu);
    return Cost && Cost->Runs != timing::Pipe::Scalar ? Cost->Cycles.Value : 0;
  };
  // Dual issue is the peak wherever the kernel's own loop has it. A complex
  // product takes four real ones. Without dot products, integers have only the
  // multiply-add that otherwise makes addresses.
  auto ProductsOf = [&](const isa::Instruction &I) {
    unsigned PerLane = I.operation() == isa::Operation::DotAccumulate
                           ? I.operand(isa::Role::Src0).ValueType.Count
                           : 1;
    bool StandsIn =
        !isFloat(P.Elements) && I.operation() == isa::Operation::MultiplyAdd;
    double Real = !multiplies(I) && !StandsIn ? 0
                  : I.operation() == isa::Operation::MatrixAccumulate
                      ? 16 * 16 * I.form().Parameter
                      : 32 * (1 + I.isDual()) * PerLane;
    return isComplex(P.Elements) ? Real / 4 : Real;
  };
  auto Found =
      std::ranges::max_element(Time.Instructions, {}, [&](const auto &Each) {
        return std::pair(ProductsOf(Each.Code), Each.Executed);
      });
  if (Found == Time.Instructions.end() || ProductsOf(Found->Code) == 0)
    return;

  const isa::Instruction &I = Found->Code;
  double Products = ProductsOf(I);
  double Simds =
      Time.Product->ComputeUnits * isa::limitsOf(Cpu.Generation).SimdsPerCu;
  Call.PeakCycles = double(P.M) * double(P.N) * double(P.K) * double(P.Batch) /
                    Products * CyclesOf(I) / Simds;

  // With a short k, the epilogue's loop may take longer than the main one.
  const timing::LoopProfile *Main = nullptr;
  for (const timing::LoopProfile &Loop : Time.Loops)
    if (llvm::is_contained(Loop.Instructions,
                           Found - Time.Instructions.begin()) &&
        (!Main || Loop.Cycles > Main->Cycles))
      Main = &Loop;
  if (!Main)
    return;
  double Multiplying = 0, All = 0;
  for (uint32_t Index : Main->Instructions) {
    const timing::InstructionProfile &Each = Time.Instructions[Index];
    double Cycles = Each.Executed * CyclesOf(Each.Code);
    All += Cycles;
    if (multiplies(Each.Code) || &Each.Code.form() == &I.form())
      Multiplying += Cycles;
  }
  Call.MultiplyingShare = All > 0 ? Multiplying / All : 0;
}

Result<ModelledCall> modelCall(const Processor &Cpu, const Problem &P,
                               const Choice &Forced, std::string_view Gpu,
                               bool IsRough) {
  Result<std::shared_ptr<TimedDevice>> Opened = TimedDevice::open(Cpu, Gpu);
  if (!Opened.ok())
    return Opened.status();
  TimedDevice &On = **Opened;
  if (IsRough)
    On.Model.Budget = 700'000;
  Context Ctx(*Opened, {});
  Result<Selection> Chosen = Ctx.selector().select(P, Forced);
  if (!Chosen.ok())
    return Chosen.status();

  // The matrices stay zeros, since no branch depends on the elements.
  Buffer Matrices[3];
  double Bytes = 0;
  for (Role Which : {Role::A, Role::B, Role::C}) {
    Result<Storage> Shape = Storage::of(P, Which);
    if (!Shape.ok())
      return Shape.status();
    Result<Buffer> Memory = Buffer::allocate(*Opened, Shape->bytes());
    if (!Memory.ok())
      return Memory.status();
    Matrices[size_t(Which)] = std::move(*Memory);
    Bytes += double(Shape->bytes());
  }
  Operands Args = {
      {Matrices[0].data()}, {Matrices[1].data()}, {Matrices[2].data()}};
  Result<Buffer> Bias =
      Buffer::allocate(*Opened, P.HasBias ? P.N * resultBytes(P.Elements) : 0);
  if (!Bias.ok())
    return Bias.status();
  Args.Bias = Bias->data();
  Result<size_t> Needed = Ctx.workspaceBytes(P, Args, Forced);
  if (!Needed.ok())
    return Needed.status();
  Result<Buffer> Workspace = Buffer::allocate(*Opened, *Needed);
  if (!Workspace.ok())
    return Workspace.status();
  if (Status Bad =
          Ctx.gemm(P, Args, {nullptr, Workspace->data(), *Needed, Forced});
      !Bad.ok())
    return Bad;

  const timing::Gpu &Product = *On.Model.Product;
  ModelledCall Call = {Product.Name.str(), Chosen->Code, Chosen->Split,
                       Chosen->Slices};
  Call.ClockMhz = Product.ClockMhz;
  Call.MemoryFloorCycles =
      Bytes / Product.GigabytesPerSecond * Call.ClockMhz / 1000;
  for (const TimedDevice::Record &Each : On.Launches) {
    Call.Cycles += Each.Time.Cycles + (Call.Launches++ ? LaunchGapCycles : 0);
    if (Each.Code == Call.Code && Call.Bound.empty()) {
      Call.Bound = timing::nameOf(Each.Time.BoundBy);
      weighLoop(P, Each.Time, Call);
    }
  }
  return Call;
}

Status simulate(const Processor &Cpu, Contest &Race) {
  for (Entrant &Each : Race.Entrants) {
    Result<ModelledCall> Call = modelCall(
        Cpu, Race.Size,
        {.Code = Each.Code, .Split = Each.Split, .Slices = Each.Slices});
    if (!Call.ok())
      return Call.status();
    Each.Cost = Call->Cycles;
  }
  return {};
}

} // namespace dotasm::gemm
