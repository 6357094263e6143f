#include "Emulator.h"

#include "Runtime/Text.h"

namespace dotasm::gemm {

Status failure(llvm::Error Cause) {
  std::string Message = llvm::toString(std::move(Cause));
  return {ErrorCode::DeviceFailure, llvm::StringRef(Message).rtrim().str()};
}

bool multiplies(const isa::Instruction &I) {
  return I.operation() == isa::Operation::DotAccumulate ||
         I.operation() == isa::Operation::FusedMultiplyAdd ||
         I.operation() == isa::Operation::MatrixAccumulate;
}

static KernelCounts countsOf(const emu::Statistics &Run) {
  KernelCounts Counts = {1, Run.Workgroups, Run.Waves, Run.WaveInstructions};
  for (const emu::InstructionCount &Each : Run.Instructions)
    if (multiplies(Each.Code))
      Counts.Multiplying += Each.Executed;
  Counts.Dual = Run.DualInstructions;
  Counts.LdsInstructions = Run.count(emu::InstructionClass::Lds);
  Counts.GlobalInstructions = Run.count(emu::InstructionClass::VectorMemory);
  Counts.LdsBankConflicts = Run.LdsBankConflicts;
  Counts.GlobalBytesRead = Run.Global.Read;
  Counts.GlobalBytesWritten = Run.Global.Written;
  return Counts;
}

Emulator::~Emulator() {
  for (const emu::Buffer &Each : Global.buffers())
    std::free(Each.Bytes);
}

Result<void *> Emulator::allocate(size_t Bytes) {
  // calloc leaves large blocks untouched, so a sparse matrix costs little.
  auto *Host = static_cast<uint8_t *>(std::calloc(Bytes, 1));
  if (!Host)
    return Status{ErrorCode::OutOfMemory,
                  concat("cannot allocate ", Bytes, " bytes for the emulator")};
  std::unique_lock Guard(Mapping);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it.
  return reinterpret_cast<void *>(
      Global.map({Host, Bytes}, concat("an allocation of ", Bytes, " bytes")));
}

void Emulator::release(void *Memory) {
  std::unique_lock Guard(Mapping);
  const emu::Buffer *Found = Global.find(uintptr_t(Memory));
  if (Found && Found->Address == uintptr_t(Memory)) {
    std::free(Found->Bytes);
    Global.unmap(uintptr_t(Memory));
  }
}

Status Emulator::upload(void *To, const void *From, size_t Bytes) {
  std::shared_lock Guard(Mapping);
  Result<uint8_t *> Host = locate("to", To, Bytes);
  if (Host.ok())
    std::memcpy(*Host, From, Bytes);
  return Host.status();
}

Status Emulator::download(void *To, const void *From, size_t Bytes) {
  std::shared_lock Guard(Mapping);
  Result<uint8_t *> Host = locate("from", From, Bytes);
  if (Host.ok())
    std::memcpy(To, *Host, Bytes);
  return Host.status();
}

Status Emulator::launch(const Launch &Request) {
  Result<const Loaded *> Code = load(*Request.Code);
  if (!Code.ok())
    return Code.status();
  emu::Launch Run;
  Run.Grid = Request.Grid;
  Run.Block = {WorkgroupSize, 1, 1};
  Run.Arguments = {reinterpret_cast<const uint8_t *>(Request.Arguments.data()),
                   Request.Arguments.size()};
  Run.MaxSteps = UINT64_MAX; // These kernels end, however long k is.
  Run.Threads = Opts.Threads;
  Run.CountBankConflicts = Opts.CountBankConflicts;

  std::shared_lock Guard(Mapping);
  return run(*Request.Code, **Code, Run);
}

Status Emulator::run(const Kernel &Code, const Loaded &Ready,
                     const emu::Launch &Run) {
  llvm::Expected<emu::Statistics> Done = Ready.Program.launch(Global, Run);
  if (!Done)
    return failure(Done.takeError());
  std::lock_guard Counting(Records);
  Counts[Code.Name] += countsOf(*Done);
  return {};
}

std::map<std::string_view, KernelCounts> Emulator::takeCounts() {
  std::lock_guard Guard(Records);
  return std::exchange(Counts, {});
}

Result<uint8_t *> Emulator::locate(std::string_view Name, const void *Pointer,
                                   size_t Bytes) const {
  auto Address = uintptr_t(Pointer);
  const emu::Buffer *Found = Global.find(Address);
  if (!Found || !Found->contains(Address, Bytes))
    return invalid(Name, " does not point at ", Bytes,
                   " bytes that this device allocated");
  return Found->Bytes + (Address - Found->Address);
}

Result<const Emulator::Loaded *> Emulator::load(const Kernel &Code) {
  std::lock_guard Guard(Records);
  std::optional<Loaded> &Cached = Programs[Code.Index];
  if (Cached)
    return &*Cached;
  Result<std::vector<uint8_t>> Bytes = codeObject(Code, *Info.Cpu);
  if (!Bytes.ok())
    return Bytes.status();
  auto Object = codeobject::CodeObject::read(*Bytes);
  if (!Object)
    return failure(Object.takeError());
  auto Program = emu::Program::load(*Object, *Object->findKernel(Code.Name),
                                    {std::string(Info.Cpu->Name)});
  if (!Program)
    return failure(Program.takeError());
  return &Cached.emplace(
      Loaded{std::move(*Bytes), std::move(*Object), std::move(*Program)});
}

} // namespace dotasm::gemm
