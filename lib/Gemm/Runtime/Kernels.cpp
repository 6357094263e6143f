#include "Runtime/Embedded.h"
#include "Runtime/Text.h"

#include "dotasm/Gemm/Shape.h"

#include <algorithm>

namespace dotasm::gemm {

std::span<const Processor> processors() { return embedded::Processors; }

Result<const Processor *> findProcessor(std::string_view Name) {
  std::string Normal = normalizeDeviceName(Name), Known;
  for (const Processor &Cpu : processors()) {
    if (Cpu.Name == Normal)
      return &Cpu;
    appendItem(Known, Cpu.Name);
  }
  return Status{ErrorCode::Unsupported,
                concat("there are no kernels for the processor ", quote(Name),
                       "; there are for ", Known)};
}

std::string_view name(KernelKind Kind) {
  constexpr std::string_view Names[] = {"direct", "tiled", "pack",  "blocked",
                                        "skinny", "tiny",  "reduce"};
  return Names[size_t(Kind)];
}

const Kernel *findKernel(std::string_view Name) {
  const Kernel *Found = std::ranges::find(Kernels, Name, &Kernel::Name);
  return Found == std::end(Kernels) ? nullptr : Found;
}

const Kernel &firstKernel(Type T, KernelKind Kind) {
  return *std::ranges::find_if(Kernels, [&](const Kernel &K) {
    return K.Elements == T && K.Kind == Kind;
  });
}

std::string multiplyingKernelNames(Type T) {
  std::string Names;
  for (const Kernel &K : Kernels)
    if (K.Elements == T && K.multiplies())
      appendItem(Names, K.Name);
  return Names;
}

Result<const Kernel *> tiledKernel(Type T, int64_t TileM, int64_t TileN) {
  if (std::optional<unsigned> Index = findTile(T, TileM, TileN))
    return &Kernels[*Index];
  std::string Names;
  for (const Kernel &K : Kernels)
    if (K.Elements == T && K.Kind == KernelKind::Tiled)
      appendItem(Names, K.Name);
  if (Names.empty())
    return invalid("tile is ", TileM, "x", TileN, ", but type ", name(T),
                   " has no tiled kernels");
  return invalid("tile is ", TileM, "x", TileN, ", but the kernels are ",
                 Names);
}

const KernelBuild *findBuild(const Kernel &K, const Processor &Cpu) {
  const KernelBuild &Build =
      embedded::Builds[K.Index * processors().size() + Cpu.Index];
  return Build.Bytes ? &Build : nullptr;
}

Status checkSupport(Type T, const Processor &Cpu) {
  auto Has = [](const Processor &On, Type Elements) {
    return std::ranges::any_of(Kernels, [&](const Kernel &K) {
      return K.Elements == Elements && K.Kind == KernelKind::Direct &&
             findBuild(K, On);
    });
  };
  if (Has(Cpu, T))
    return {};
  std::string Types, Others;
  for (Type Other : AllTypes)
    if (Has(Cpu, Other))
      appendItem(Types, name(Other));
  for (const Processor &Other : processors())
    if (Has(Other, T) && !Other.isGeneric())
      appendItem(Others, Other.Name);
  if (Others.empty())
    return {ErrorCode::Unsupported,
            concat("type ", name(T), " has no kernels in this build")};
  return {ErrorCode::Unsupported,
          concat("type ", name(T), " needs an instruction that ", Cpu.Name,
                 " lacks. It has ", Types, "; ", name(T), " is on ", Others)};
}

Status checkSupport(const Kernel &K, const Processor &Cpu) {
  if (findBuild(K, Cpu))
    return {};
  if (Status Bad = checkSupport(K.Elements, Cpu); !Bad.ok())
    return Bad;
  std::string Names;
  for (const Kernel &Other : Kernels)
    if (Other.Elements == K.Elements && Other.multiplies() &&
        findBuild(Other, Cpu))
      appendItem(Names, Other.Name);
  return {ErrorCode::Unsupported,
          concat("kernel ", K.Name, " is not built for ", Cpu.Name,
                 ", which has ", Names)};
}

Result<std::vector<uint8_t>> codeObject(const Kernel &K, const Processor &Cpu) {
  const KernelBuild *Build = findBuild(K, Cpu);
  if (!Build)
    return checkSupport(K, Cpu);
  std::vector<uint8_t> Object(Build->Bytes);
  embedded::readStream(embedded::Pieces, embedded::Literals, Build->FirstBlock,
                       Object);
  return Object;
}

} // namespace dotasm::gemm
