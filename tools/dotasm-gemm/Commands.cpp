#include "Commands.h"

#include "dotasm/Gemm/Gemm.h"
#include "dotasm/GemmEmu/EmulatedDevice.h"
#include "dotasm/IO/Files.h"
#include "dotasm/Support/Spelling.h"

#include <cstdlib>

namespace dotasm::gemm {

int GemmCommand::refuse(const Status &Why) const {
  return Why.Code == ErrorCode::InvalidArgument ? wrongUsage(Why.Message)
                                                : fail(Why.Message);
}

int GemmCommand::write(std::string_view Contents,
                       const std::string &Path) const {
  if (cli::Complaint Wrong = checkOutputs({Path}, {}); !Wrong.empty())
    return wrongUsage(Wrong);
  io::Failure Failed = io::writeFile(Path, Contents);
  return Failed ? fail(*Failed) : cli::Success;
}

void defineKernel(cli::Options &Opts, std::string_view Help,
                  const Kernel *&Code, bool IsRequired) {
  auto Find = [&Code](const std::string &Name) -> cli::Complaint {
    Code = findKernel(Name);
    if (Code)
      return {};
    NearestName Nearest(Name);
    for (const Kernel &Each : Kernels)
      Nearest.consider(Each.Name);
    return "expected a kernel that `dotasm-gemm list` shows" +
           Nearest.suggestion();
  };
  auto Names = [] {
    std::vector<std::string> All;
    for (const Kernel &Each : Kernels)
      All.emplace_back(Each.Name);
    return All;
  };
  Opts.value("--kernel", "NAME", Help, Find).completions(Names).IsRequired =
      IsRequired;
}

void defineEpilogue(cli::Options &Opts, Problem &P) {
  std::vector<std::pair<std::string, std::optional<ResultType>>> Outputs;
  for (ResultType T : AllResultTypes)
    Outputs.emplace_back(name(T), T);
  Opts.choice(
      "--out-type",
      "C's type: that of the sums (the default), or f16 or bf16 for f32",
      P.Output, Outputs);
  Opts.choice("--activation", "Applied last, before C is rounded", P.Function,
              wordsFor(AllActivations));
}

static cli::Complaint parseComplex(const std::string &Text,
                                   std::complex<double> &Value) {
  size_t Comma = Text.find(',');
  double Real = 0, Imag = 0;
  if (!cli::store(Text.substr(0, Comma), Real).empty() ||
      (Comma != Text.npos && !cli::store(Text.substr(Comma + 1), Imag).empty()))
    return "expected a number, or two with a comma between";
  Value = {Real, Imag};
  return {};
}

Status ProblemOptions::complete() {
  if (!HasTrans && isQuantised(Size.Elements))
    Size.Ops = Trans::NT;
  if (Status Bad = validate(Size); !Bad.ok())
    return Bad;
  // Without the sizes, since `select` also answers for those that fit no
  // memory.
  return validate({.Elements = Size.Elements, .Ops = Trans::NT}, factors());
}

Operands ProblemOptions::factors() const {
  return {.Alpha = Alpha.real(),
          .Beta = Beta.real(),
          .AlphaImag = Alpha.imag(),
          .BetaImag = Beta.imag()};
}

void ProblemOptions::define(cli::Options &Opts) {
  Opts.choice("--type", "The type of A and B", Size.Elements,
              wordsFor(AllTypes))
      .required();
  std::vector<std::string> Pairs;
  for (char A : {'N', 'T', 'C'})
    for (char B : {'N', 'T', 'C'})
      Pairs.push_back({A, B});
  Opts.value("--trans", "",
             "Whether A and B are transposed, or with C also conjugated "
             "(default NN, or NT if quantised)",
             [this](const std::string &Word) {
               Size.Ops = makeTrans(Word[0] != 'N', Word[1] != 'N');
               Size.ConjugateA = Word[0] == 'C';
               Size.ConjugateB = Word[1] == 'C';
               HasTrans = true;
               return cli::Complaint();
             })
      .choices(std::move(Pairs));
  Opts.value("-m", "M", "Rows of op(A) and C", Size.M).required();
  Opts.value("-n", "N", "Columns of op(B) and C", Size.N).required();
  Opts.value("-k", "K", "Columns of op(A) and rows of op(B)", Size.K)
      .required();
  Opts.choice("--layout", "Row-major (the default) or column-major", Size.Order,
              {{"row", Layout::RowMajor}, {"col", Layout::ColumnMajor}});
  Opts.value("--batch", "N", "Matrices in the batch (default 1)", Size.Batch);
  defineEpilogue(Opts, Size);
  Opts.value(
      "--bias", "FILE",
      "An element of the sums' type for each column of C, as raw bytes or .npy",
      [this](const std::string &Path) {
        Bias = Path;
        Size.HasBias = true;
        return cli::Complaint(Path.empty() ? "expected a file" : "");
      });
  for (auto [Name, Help, Into] :
       {std::tuple{"--alpha", "The product's factor (default 1)", &Alpha},
        {"--beta", "C's factor (default 0)", &Beta}})
    Opts.value(Name, "RE[,IM]", Help, [Into = Into](const std::string &Text) {
      return parseComplex(Text, *Into);
    });
  Opts.choice("--path", "Use the direct kernel, or a tiled one", Forced.Route,
              {{"direct", Path::Direct}, {"packed", Path::Packed}});
  defineKernel(Opts, "Multiply with this kernel", Forced.Code);
  Opts.value("--split", "COLUMNS", "Split n into parts of this width",
             Forced.Split);
  Opts.value("--slices", "N", "Cut k into at most this many slices",
             Forced.Slices);
  Opts.value("--threshold", "T", "Take the direct path where m*n*k < T^3",
             Forced.Threshold);
}

void OverlayOption::define(cli::Options &Opts) {
  Opts.value("--tuning", "FILE",
             "Rows that come before the built-in ones (default: "
             "$DOTASM_GEMM_TUNING)",
             Path);
}

Result<TuningTable> OverlayOption::read() const {
  return Path ? readTuning(*Path) : overlayFromEnvironment();
}

std::string OverlayOption::file() const {
  const char *Named = std::getenv("DOTASM_GEMM_TUNING");
  return Path.value_or(Named ? Named : "");
}

cli::Option &defineTarget(cli::Options &Opts, std::string &Name) {
  return Opts
      .value("--device", "CPU", "A processor such as gfx1031, or hip[:N]", Name)
      .completions([] {
        std::vector<std::string> Names = {"hip"};
        for (const Processor &Cpu : processors())
          Names.emplace_back(Cpu.Name);
        return Names;
      });
}

bool namesHip(std::string_view Name) { return Name.starts_with("hip"); }

Result<DeviceInfo> describeTarget(std::string_view Name) {
  if (namesHip(Name)) {
    Result<std::shared_ptr<Device>> Gpu = openDevice(Name);
    if (!Gpu.ok())
      return Gpu.status();
    return (*Gpu)->info();
  }
  Result<const Processor *> Cpu =
      findProcessor(Name.starts_with("emu:") ? Name.substr(4) : Name);
  if (!Cpu.ok())
    return Cpu.status();
  return DeviceInfo{*Cpu};
}

static cli::Complaint parseSize(const std::string &Text,
                                std::array<int64_t, 3> &Extents) {
  size_t At = 0;
  for (int64_t &Extent : Extents) {
    size_t End = &Extent == &Extents.back() ? Text.size() : Text.find('x', At);
    if (End == Text.npos ||
        !cli::parseSigned(Text.substr(At, End - At), 1, MaxExtent, Extent)
             .empty())
      return "expected MxNxK, three positive integers such as 512x512x2048";
    At = End + 1;
  }
  return {};
}

void SizeOptions::define(cli::Options &Opts, std::string_view Help) {
  Opts.value("--size", "MxNxK", Help, [this](const std::string &Text) {
    return parseSize(Text, Sizes.emplace_back());
  });
  Opts.value(
      "--batch", "N", "Matrices in the batch; may be repeated (default 1)",
      [this](const std::string &Text) {
        return cli::parseSigned(Text, 1, MaxBatch, Batches.emplace_back());
      });
}

std::vector<Problem> SizeOptions::problems(Type T, Trans Ops) const {
  std::vector<Problem> All;
  for (const auto &[M, N, K] : Sizes)
    for (int64_t Batch : Batches.empty() ? std::vector<int64_t>{1} : Batches)
      All.push_back({T, M, N, K, Ops, Layout::RowMajor, Batch});
  return All;
}

Result<std::vector<Problem>> validOnly(std::vector<Problem> All) {
  Status First = All.empty() ? Status() : validate(All.front());
  std::erase_if(All, [](const Problem &P) { return !validate(P).ok(); });
  if (All.empty() && !First.ok())
    return First;
  return All;
}

std::string sizeText(const Problem &P) {
  return std::to_string(P.M) + "x" + std::to_string(P.N) + "x" +
         std::to_string(P.K);
}

std::string formatTable(const Table &Rows, size_t FirstNumeric) {
  std::vector<size_t> Widths(Rows.front().size());
  for (const auto &Row : Rows)
    for (size_t I = 0; I < Row.size(); ++I)
      Widths[I] = std::max(Widths[I], Row[I].size());
  std::string Text;
  for (const auto &Row : Rows) {
    for (size_t I = 0; I < Row.size(); ++I) {
      std::string Gap(Widths[I] - Row[I].size(), ' ');
      Text += (I < FirstNumeric ? Row[I] + Gap : Gap + Row[I]) + "  ";
    }
    Text.erase(Text.find_last_not_of(' ') + 1);
    Text += '\n';
  }
  return Text;
}

} // namespace dotasm::gemm
