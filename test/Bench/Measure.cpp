// bench-measure COMMAND [ARG...] runs a command once and prints its seconds and
// its peak memory in KiB. Python cannot measure either well: starting a child
// takes it longer than a small assembly, and a child's peak starts at the size
// of its parent.

#include <chrono>
#include <cstdio>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int Argc, char **Argv) {
  if (Argc < 2)
    return 2;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);

  auto Start = std::chrono::steady_clock::now();
  pid_t Child;
  int Status;
  rusage Usage;
  if (posix_spawnp(&Child, Argv[1], &Actions, nullptr, Argv + 1, environ) ||
      wait4(Child, &Status, 0, &Usage) < 0) {
    std::fprintf(stderr, "cannot run %s\n", Argv[1]);
    return 1;
  }
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  std::printf("%.6f %ld\n", Taken.count(), Usage.ru_maxrss);
  return WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
}
