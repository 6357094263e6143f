// host IN OUT WAVE_SIZE runs a test's kernel, each work-item as a coroutine.
// OUT gets the results, then the source line of each slot.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

enum { Items = 768, Block = 192, Slots = 96 };

// The kernel, with the calling convention of a plain function.
void __clang_ocl_kern_imp_per_lane(const void *In, uint64_t *Out);

static uint64_t In[Items][9], Out[Items * Slots];
static uint32_t Lines[Slots], Local, Group, WaveSize, Finished;
static ucontext_t Scheduler, WorkItems[Block];
static char Stacks[Block][1 << 16];

uint32_t hostLocalId(void) { return Local; }
uint32_t hostGroupId(void) { return Group; }
uint32_t hostWaveSize(void) { return WaveSize; }
void hostBarrier(void) { swapcontext(&WorkItems[Local], &Scheduler); }

void hostNoteLine(uint32_t Slot, uint32_t Line) {
  if (Slot >= Slots)
    abort();
  Lines[Slot] = Line;
}

static void runWorkItem(void) {
  __clang_ocl_kern_imp_per_lane(In, Out);
  ++Finished;
}

static void runGroup(void) {
  for (int I = 0; I < Block; ++I) {
    getcontext(&WorkItems[I]);
    WorkItems[I].uc_stack.ss_sp = Stacks[I];
    WorkItems[I].uc_stack.ss_size = sizeof(Stacks[I]);
    WorkItems[I].uc_link = &Scheduler;
    makecontext(&WorkItems[I], runWorkItem, 0);
  }
  for (Finished = 0; !Finished;)
    for (Local = 0; Local < Block; ++Local)
      swapcontext(&Scheduler, &WorkItems[Local]);
}

int main(int Argc, char **Argv) {
  FILE *From = Argc == 4 ? fopen(Argv[1], "rb") : NULL;
  FILE *To = From ? fopen(Argv[2], "wb") : NULL;
  if (!To || fread(In, sizeof(In), 1, From) != 1)
    return 1;
  WaveSize = atoi(Argv[3]);
  for (Group = 0; Group < Items / Block; ++Group)
    runGroup();
  fwrite(Out, sizeof(Out), 1, To);
  fwrite(Lines, sizeof(Lines), 1, To);
  return fclose(To);
}
