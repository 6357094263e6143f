// The subcommands of dotasm-gemm, and what they share.

#ifndef DOTASM_TOOLS_DOTASM_GEMM_COMMANDS_H
#define DOTASM_TOOLS_DOTASM_GEMM_COMMANDS_H

#include "CommandLine.h"

#include "dotasm/Gemm/Selector.h"

#include <complex>

namespace dotasm::gemm {

std::unique_ptr<cli::Command> createRunCommand();
std::unique_ptr<cli::Command> createSelectCommand();
std::unique_ptr<cli::Command> createTuningCommand();
std::unique_ptr<cli::Command> createTuneCommand();
std::unique_ptr<cli::Command> createListCommand();
std::unique_ptr<cli::Command> createExtractCommand();
std::unique_ptr<cli::Command> createBenchCommand();

class GemmCommand : public cli::Command {
protected:
  /// A bad argument is wrong usage; anything else is a fault in the input.
  int refuse(const Status &Why) const;
  /// To a file, or to stdout.
  int write(std::string_view Contents, const std::string &Path = "-") const;
};

/// The words for cli::Options::choice.
template <class T, size_t Size>
std::vector<std::pair<std::string, T>> wordsFor(const T (&Values)[Size]) {
  std::vector<std::pair<std::string, T>> Words;
  for (T Value : Values)
    Words.emplace_back(name(Value), Value);
  return Words;
}

/// An option that may be given several times, each with one of Values.
template <class T, size_t Size>
void defineList(cli::Options &Opts, std::string_view Names,
                std::string_view Help, const T (&Values)[Size],
                std::vector<T> &Given) {
  std::vector<std::string> Words;
  for (T Value : Values)
    Words.emplace_back(name(Value));
  auto Collect = [&Values, &Given](const std::string &Word) {
    for (T Value : Values)
      if (name(Value) == Word)
        Given.push_back(Value);
    return cli::Complaint();
  };
  Opts.value(Names, "", Help, Collect).choices(std::move(Words));
}

/// Whether a list from defineList has Value, or was never given.
template <class T> bool wants(const std::vector<T> &Given, T Value) {
  for (T Each : Given)
    if (Each == Value)
      return true;
  return Given.empty();
}

/// --out-type and --activation.
void defineEpilogue(cli::Options &Opts, Problem &P);

/// The options that describe a problem and override its selection.
struct ProblemOptions {
  Problem Size;
  Choice Forced;
  std::complex<double> Alpha = 1, Beta = 0;
  std::string Bias; ///< A file.
  bool HasTrans = false;

  void define(cli::Options &Opts);
  /// Fills in the defaults that depend on the type, and checks the numbers.
  Status complete();
  /// With no matrices.
  Operands factors() const;
};

void defineKernel(cli::Options &Opts, std::string_view Help,
                  const Kernel *&Code, bool IsRequired = false);

/// --tuning, or else the environment.
struct OverlayOption {
  std::optional<std::string> Path;
  void define(cli::Options &Opts);
  Result<TuningTable> read() const;
  /// What read() reads; empty if nothing.
  std::string file() const;
};

/// --device where nothing is launched, so that a processor's name will do.
cli::Option &defineTarget(cli::Options &Opts, std::string &Name);
bool namesHip(std::string_view Name);
/// Reads "PROCESSOR", "emu:PROCESSOR" or "hip[:N]".
Result<DeviceInfo> describeTarget(std::string_view Name);

/// --size and --batch, which may both be repeated.
struct SizeOptions {
  std::vector<std::array<int64_t, 3>> Sizes;
  std::vector<int64_t> Batches;
  void define(cli::Options &Opts, std::string_view Help);
  /// Each size in each batch.
  std::vector<Problem> problems(Type T, Trans Ops) const;
};

/// Leaves out the cases that a type does not have, such as a quantised NN. If
/// that is all of them, it says what is wrong with the first.
Result<std::vector<Problem>> validOnly(std::vector<Problem> All);

using Table = std::vector<std::vector<std::string>>;

/// "64x128x256"
std::string sizeText(const Problem &P);
/// Columns as wide as their widest cell. Those from FirstNumeric on align
/// right.
std::string formatTable(const Table &Rows, size_t FirstNumeric);

} // namespace dotasm::gemm

#endif // DOTASM_TOOLS_DOTASM_GEMM_COMMANDS_H
