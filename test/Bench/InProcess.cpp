// bench-in-process FILE CPU WAVE_SIZE TURNS prints the median seconds of
// dotasm_assemble() and of comgr's assembling and linking, which is what a JIT
// or a tuner pays for each kernel. They write FILE.dotasm and FILE.comgr.

#include "dotasm/CAPI/dotasm.h"
#include "dotasm/IO/Files.h"

#include <amd_comgr.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace {

struct Job {
  std::string Path, Cpu, Source;
  bool Wave64;
};

struct Contender {
  std::string (*Build)(const Job &);
  const char *Suffix;
  std::vector<std::chrono::duration<double>> Times;
  std::string Object;
};

} // namespace

static void require(bool Holds, const char *Who) {
  if (Holds)
    return;
  std::fprintf(stderr, "%s failed\n", Who);
  std::exit(1);
}

static std::string withDotasm(const Job &J) {
  dotasm_options Options = {.target = J.Cpu.c_str(),
                            .name = J.Path.c_str(),
                            .flags = J.Wave64 ? unsigned{DOTASM_WAVE64} : 0U,
                            .warnings = "-Werror"};
  dotasm_result *Result =
      dotasm_assemble(J.Source.data(), J.Source.size(), &Options);
  require(Result && Result->status == DOTASM_OK, "dotasm");
  std::string Object(Result->data, Result->size);
  dotasm_free(Result);
  return Object;
}

static std::string withComgr(const Job &J) {
  auto Check = [](amd_comgr_status_t Status) {
    require(Status == AMD_COMGR_STATUS_SUCCESS, "comgr");
  };
  amd_comgr_data_set_t Sets[3];
  for (amd_comgr_data_set_t &Set : Sets)
    Check(amd_comgr_create_data_set(&Set));
  amd_comgr_data_t Source, Linked;
  Check(amd_comgr_create_data(AMD_COMGR_DATA_KIND_SOURCE, &Source));
  Check(amd_comgr_set_data(Source, J.Source.size(), J.Source.data()));
  Check(amd_comgr_set_data_name(Source, "kernel.s"));
  Check(amd_comgr_data_set_add(Sets[0], Source));

  amd_comgr_action_info_t Info;
  Check(amd_comgr_create_action_info(&Info));
  Check(amd_comgr_action_info_set_isa_name(
      Info, ("amdgcn-amd-amdhsa--" + J.Cpu).c_str()));
  std::string Include =
      "-I" + std::filesystem::absolute(J.Path).parent_path().string();
  const char *Flags[] = {Include.c_str(), "-mwavefrontsize64"};
  Check(amd_comgr_action_info_set_option_list(Info, Flags, 1 + J.Wave64));
  Check(amd_comgr_do_action(AMD_COMGR_ACTION_ASSEMBLE_SOURCE_TO_RELOCATABLE,
                            Info, Sets[0], Sets[1]));
  Check(amd_comgr_action_info_set_option_list(Info, Flags, 0));
  Check(amd_comgr_do_action(AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE,
                            Info, Sets[1], Sets[2]));

  size_t Size = 0;
  Check(amd_comgr_action_data_get_data(Sets[2], AMD_COMGR_DATA_KIND_EXECUTABLE,
                                       0, &Linked));
  Check(amd_comgr_get_data(Linked, &Size, nullptr));
  std::string Object(Size, '\0');
  Check(amd_comgr_get_data(Linked, &Size, Object.data()));

  Check(amd_comgr_destroy_action_info(Info));
  for (amd_comgr_data_t Data : {Source, Linked})
    Check(amd_comgr_release_data(Data));
  for (amd_comgr_data_set_t Set : Sets)
    Check(amd_comgr_destroy_data_set(Set));
  return Object;
}

int main(int Argc, char **Argv) {
  if (Argc != 5)
    return 2;
  Job J = {Argv[1], Argv[2], {}, std::stoi(Argv[3]) == 64};
  require(!dotasm::io::readFile(J.Path, J.Source, 1 << 30), "reading");

  Contender Both[] = {{withDotasm, ".dotasm"}, {withComgr, ".comgr"}};
  for (int Turns = std::stoi(Argv[4]); Turns > 0; --Turns)
    for (Contender &C : Both) {
      auto Start = std::chrono::steady_clock::now();
      C.Object = C.Build(J);
      C.Times.emplace_back(std::chrono::steady_clock::now() - Start);
    }
  for (Contender &C : Both) {
    require(!dotasm::io::writeFile(J.Path + C.Suffix, C.Object), "writing");
    std::ranges::sort(C.Times);
    std::printf("%.6f\n", C.Times.at(C.Times.size() / 2).count());
  }
}
