// One kernel of an input, ready to launch in the emulator.

#ifndef DOTASM_DRIVER_LOADEDKERNEL_H
#define DOTASM_DRIVER_LOADEDKERNEL_H

#include "dotasm/Driver/Binary.h"
#include "dotasm/Emu/Emulator.h"

namespace dotasm::driver {

/// To run one:
///
///   Binary Code(Source, AssemblyOptions);
///   auto Loaded = LoadedKernel::load(Code, "gemm");
///   auto Bound = BoundArguments::bind(Loaded->kernel(), Arguments);
///   Loaded->program().launch(Bound->memory(), Bound->complete(Request));
class LoadedKernel {
public:
  /// Name may be empty where there is one kernel. Options gets its file name
  /// and its map from Code. It is a UsageError to leave a choice of processors,
  /// or of bundles whose kernels of that name differ.
  static llvm::Expected<LoadedKernel> load(const Binary &Code,
                                           llvm::StringRef Name,
                                           emu::LoadOptions Options = {},
                                           std::optional<unsigned> Bundle = {});

  const codeobject::CodeObject &object() const { return Object; }
  const codeobject::Kernel &kernel() const { return Object.Kernels[Index]; }
  const emu::Program &program() const { return Program; }
  /// For a launch that gives no block. A UsageError if the kernel has none.
  llvm::Expected<emu::Extent> declaredBlock() const;
  /// Null unless the input was source.
  const SourceMap *map() const { return Code.assembly().Map.get(); }
  const std::string &fileName() const { return Code.name(); }

private:
  LoadedKernel(Binary Code, codeobject::CodeObject Object, size_t Index,
               emu::Program Program)
      : Code(std::move(Code)), Object(std::move(Object)), Index(Index),
        Program(std::move(Program)) {}

  Binary Code;
  codeobject::CodeObject Object;
  size_t Index;
  emu::Program Program;
};

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_LOADEDKERNEL_H
