/* late_load LIBRARY: loads and calls it with a full heap, under each limit on
 * address space around the least that lets it load. */

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_LOADED = 100, LOADED };

static int attempt(const char *library, long kilobytes) {
  if (!fork()) {
    /* The C++ library comes first, and then there is little of the heap left.
     */
    dlopen("libstdc++.so.6", RTLD_NOW);
    void *volatile spare = malloc(8 << 10);
    for (char *end = sbrk(0); (char *)malloc(64) < end - 256;)
      ;
    free(spare);
    setrlimit(RLIMIT_AS, &(struct rlimit){kilobytes << 10, RLIM_INFINITY});
    void *loaded = dlopen(library, RTLD_NOW);
    if (!loaded)
      _exit(NOT_LOADED);
    void *(*isa)(char *, char *, void *) = dlsym(loaded, "dotasm_isa");
    isa(NULL, NULL, NULL);
    _exit(LOADED);
  }
  int status;
  wait(&status);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(int argc, char **argv) {
  long least = 0;
  for (long step = 1 << 16; step >= 4; step /= 2)
    if (attempt(argv[argc - 1], least + step) == NOT_LOADED)
      least += step;
  int loaded = 0, ended = 0;
  for (long more = 0; more < 2048; more += 16) {
    int status = attempt(argv[argc - 1], least + more);
    loaded += status == LOADED;
    ended += status != LOADED && status != NOT_LOADED;
  }
  printf("%d ended, %d loaded\n", ended, loaded);
}
