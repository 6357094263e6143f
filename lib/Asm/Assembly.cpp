#include "Assembly.h"

#include "Output/Packager.h"

#include "dotasm/Support/Failures.h"

using namespace llvm;

namespace dotasm::assembler {

static constexpr char BuiltinMacros[] =
#include "BuiltinMacros.inc"
    ;

Assembly::Assembly(const Options &Opts)
    : Opts(Opts), Sources(std::make_shared<SourceTree>()),
      Map(Opts.WantSourceMap ? std::make_shared<CodeMap>(Sources) : nullptr),
      Report(*Sources, Opts, Work), Input(*Sources, Report, Work, Opts.Limit),
      MC(Locs.manager()), Object(MC.context(), Locs, Report, Work, Opts),
      Symbols(Input, Report, Work, Opts.Limit, Object),
      Expressions(Input, Report, Work, Opts.Limit, Symbols, Locs, Object),
      Target(Input, Report, Opts, Symbols, Expressions),
      Parts{Input, Report, Work, Symbols, Expressions, Target},
      Conditions(Input, Report, Symbols, Expressions),
      Expander(*Sources, Input, Report, Work, Symbols, Expressions, Conditions),
      Files(*Sources, Input, Work, Opts, Symbols, Expressions, Object),
      Data(Input, Work, Symbols, Expressions, Locs, Object),
      Generic(Input, Report, Work, Symbols, Expressions, Locs, Object),
      Code(Parts, Opts, Object, Map.get()),
      Kernels(Parts, Object, Code.inserter(), Map.get()),
      Statements(Parts, *Sources, Conditions, Expander, Data, Code) {
  Files.addBuiltin("dotasm.inc", {BuiltinMacros, sizeof BuiltinMacros - 1});
}

Result Assembly::run(StringRef Name, std::unique_ptr<MemoryBuffer> Source) {
  SourceFile &Main = Sources->addFile(Name.str(), std::move(Source));
  Work.allow(Opts.Limit.allowanceFor(Main.text().size()));
  for (const auto &[Symbol, Value] : Opts.Symbols)
    Symbols.assign(Symbol, {Value});
  Input.pushFile(Main, Place());
  ArrayRef<uint8_t> Relocatable;
  try {
    Statements.run();
    Relocatable = writeObject();
  } catch (const FatalError &Failure) {
    Report.fatal(Object.statement(),
                 Twine("LLVM cannot assemble this: ") + Failure.what());
    return {.Diagnostics = Report.take()};
  }

  Result Out;
  if (Opts.Output == OutputKind::Listing)
    Out.Bytes = Code.listing().print();
  else
    Out = Packager(Report, Opts, Object, Map).package(Relocatable);
  Out.Allowance = Work.allowance();
  Out.Diagnostics = Report.take();
  Out.Dependencies = Files.takeDependencies();
  Out.Printed = Statements.takePrinted();
  if (Target.current().Cpu)
    Out.Target = Target.current();
  return Out;
}

ArrayRef<uint8_t> Assembly::writeObject() {
  if (Report.hasStopped() || !Target.finish())
    return {};
  Symbols.finish();
  Kernels.endOfSource();
  Generic.finish();
  Code.endOfSource(Kernels.kernels());
  Sources->releasePages();
  return Object.write(Symbols, Target.current(), Target.version(), [&] {
    Kernels.afterLayout();
    Code.afterLayout();
  });
}

} // namespace dotasm::assembler
