#include "Details.h"

#include "dotasm/Driver/CheckFormats.h"

#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace dotasm::capi {

static dotasm_range rangeOf(const Location &Where) {
  return {Where.File.c_str(), Where.Line, Where.Line ? Where.Column : 0,
          Where.Line ? Where.Length : 0, Where.Text.c_str()};
}

const char *Details::terminated(StringRef Text) {
  return StringSaver(Arena).save(Text).begin();
}

void Details::add(const driver::CheckResult &R, const Diagnostic &D) {
  auto *Notes = Arena.Allocate<dotasm_note>(D.Notes.size());
  for (auto [Index, N] : enumerate(D.Notes))
    Notes[Index] = {rangeOf(N.Where), N.Message.c_str()};
  Findings.push_back({.severity = dotasm_severity(D.Level),
                      .where = rangeOf(D.Where),
                      .message = D.Message.c_str(),
                      .warning_class = D.Class.c_str(),
                      .kernel = "",
                      .target = R.Target.c_str(),
                      .bundle = R.Place.Index,
                      .notes = Notes,
                      .num_notes = D.Notes.size()});
}

dotasm_mix Details::convert(const check::InstructionMix &Mix) {
  auto *Counts = Arena.Allocate<dotasm_count>(Mix.ByKind.size());
  for (auto [Kind, Count] : enumerate(Mix.ByKind))
    Counts[Kind] = {terminated(describe(check::InstructionKind(Kind))), Count};
  return {Mix.Total, Mix.Dual, Counts, Mix.ByKind.size()};
}

void Details::add(const driver::CheckResult &R, const check::KernelReport &K) {
  auto *Loops = Arena.Allocate<dotasm_loop>(K.Loops.size());
  for (auto [Index, Loop] : enumerate(K.Loops))
    Loops[Index] = {rangeOf(Loop.Where), Loop.Offset, Loop.Depth,
                    convert(Loop.Mix)};
  Kernels.push_back({.name = K.Name.c_str(),
                     .target = R.Target.c_str(),
                     .bundle = R.Place.Index,
                     .wave_size = K.Target.waveSize(),
                     .vgprs = K.Vgprs,
                     .allocated_vgprs = K.Waves.AllocatedVgprs,
                     .sgprs = K.Sgprs,
                     .workgroup_size = K.WorkgroupSize,
                     .lds_bytes = K.LdsBytes,
                     .scratch_bytes = K.ScratchBytes,
                     .waves_per_simd = K.Waves.WavesPerSimd,
                     .limited_by = terminated(describe(K.Waves.LimitedBy)),
                     .mix = convert(K.Mix),
                     .loops = Loops,
                     .num_loops = K.Loops.size()});
}

Details::Details(const Outcome &From)
    : dotasm_details(),
      Json(driver::formatJson(From.Results, From.HasKernelReports)),
      Report(From.Report + driver::formatReports(From.Results)) {
  for (const driver::CheckResult &R : From.Results) {
    for (const Diagnostic &D : R.Messages)
      add(R, D);
    for (const check::Finding &F : R.Findings) {
      add(R, F);
      dotasm_finding &Added = Findings.back();
      Added.kernel = F.Kernel.c_str();
      Added.has_offset = F.Offset.has_value();
      Added.offset = F.Offset.value_or(0);
    }
    for (const check::KernelReport &K : R.Kernels)
      add(R, K);
  }
  for (const std::string &Path : From.Dependencies)
    Dependencies.push_back(Path.c_str());

  findings = Findings.data();
  num_findings = Findings.size();
  kernels = Kernels.data();
  num_kernels = Kernels.size();
  json = Json.c_str();
  report = Report.c_str();
  dependencies = Dependencies.data();
  num_dependencies = Dependencies.size();
  trace = From.Trace.c_str();
  cycles = From.Cycles;
  microseconds = From.Microseconds;
  html = From.Html.c_str();
  timeline = From.Timeline.c_str();
}

} // namespace dotasm::capi
