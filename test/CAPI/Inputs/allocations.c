/* allocations SOURCE STRIDE: makes each call again and again while allocations
 * fail, first one at a time and then all from one on. A call must then give
 * null, an error, or the right result. */

#include <dotasm/CAPI/dotasm.h>

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t);

static atomic_long made;
static long first_refused = -1, last_refused = -1;

static int refuses(void) {
  long number = made++;
  if (number < first_refused || number > last_refused)
    return 0;
  errno = ENOMEM;
  return 1;
}

void *malloc(size_t size) { return refuses() ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) {
  return refuses() ? NULL : __libc_calloc(count, size);
}
void *realloc(void *old, size_t size) {
  return refuses() ? NULL : __libc_realloc(old, size);
}
void *aligned_alloc(size_t alignment, size_t size) {
  return refuses() ? NULL : __libc_memalign(alignment, size);
}

static char source[4096], broken[4200];
static dotasm_result *bundle, *text;

static dotasm_options_ex with(const char *target, uint32_t flags) {
  return (dotasm_options_ex){sizeof(dotasm_options_ex),
                             {.target = target, .flags = flags}};
}

static dotasm_result *assemble(void) {
  dotasm_options_ex options = with("gfx1100", DOTASM_DEBUG_LINES);
  return dotasm_assemble_ex(source, strlen(source), &options);
}

static dotasm_result *reassemble(void) {
  dotasm_options_ex options = with(NULL, DOTASM_RELOCATABLE);
  return dotasm_assemble_ex(text->data, text->size, &options);
}

static dotasm_result *refuse(void) {
  dotasm_options_ex options = with("gfx1100", 0);
  return dotasm_assemble_ex(broken, strlen(broken), &options);
}

static dotasm_result *disassemble(void) {
  dotasm_options_ex options = with("gfx1201", 0);
  return dotasm_disassemble_ex(bundle->data, bundle->size, &options);
}

static dotasm_result *check(void) {
  dotasm_options_ex options = with(NULL, DOTASM_REPORT);
  options.base.warnings = "-Weverything";
  return dotasm_check_ex(bundle->data, bundle->size, &options);
}

static dotasm_result *launch(int models) {
  dotasm_options_ex options = with("gfx1201", DOTASM_JSON);
  dotasm_argument data = {DOTASM_ARG_ZEROS, NULL, 256};
  dotasm_launch wanted = {
      sizeof wanted,      .grid = {3},
      .arguments = &data, .num_arguments = 1,
      .threads = 3,       .flags = models ? DOTASM_LAUNCH_HTML : 0};
  return (models ? dotasm_profile : dotasm_run)(bundle->data, bundle->size,
                                                &options, &wanted);
}

static dotasm_result *run(void) { return launch(0); }
static dotasm_result *profile(void) { return launch(1); }

static dotasm_result *isa(void) {
  dotasm_options_ex options = with("gfx1100", 0);
  return dotasm_isa("v_dot4_u32_u8", NULL, &options);
}

static int is_right(const dotasm_result *got, const dotasm_result *right) {
  if (got->status != DOTASM_OK)
    return *got->log;
  return right->status == DOTASM_OK && got->size == right->size &&
         !memcmp(got->data, right->data, got->size);
}

static void attempt(const char *name, dotasm_result *(*call)(void),
                    long stride) {
  made = 0;
  dotasm_result *right = call();
  dotasm_get_details(right);
  long count = made, nulls = 0;
  for (long at = 0; at < count; at += stride)
    for (int stays_out = 0; stays_out < 2; ++stays_out) {
      made = 0;
      first_refused = at;
      last_refused = stays_out ? 2 * count : at;
      dotasm_result *got = call();
      nulls += !dotasm_get_details(got);
      first_refused = last_refused = -1;
      if (got && !is_right(got, right)) {
        printf("%s: a wrong result without allocation %ld\n", name, at);
        exit(1);
      }
      dotasm_free(got);
    }
  printf("%s: status %d, %ld allocations, %ld nulls\n", name, right->status,
         count, nulls);
  fflush(stdout);
  dotasm_free(right);
}

int main(int argc, char **argv) {
  FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
  if (!file || !fread(source, 1, sizeof source - 1, file))
    return 2;
  snprintf(broken, sizeof broken, "%s\nbump nothing\n.long 1/0\n.type 1",
           source);
  dotasm_options_ex both = with("gfx1100,gfx1201", 0);
  bundle = dotasm_assemble_ex(source, strlen(source), &both);
  text = disassemble();

#define ATTEMPT(call) attempt(#call, call, atol(argv[2]))
  ATTEMPT(assemble);
  ATTEMPT(reassemble);
  ATTEMPT(refuse);
  ATTEMPT(disassemble);
  ATTEMPT(check);
  ATTEMPT(run);
  ATTEMPT(profile);
  ATTEMPT(isa);
}
