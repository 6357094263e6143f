/* The C interface of libdotasm.so; docs/c-interface.md describes it. No
 * function keeps state, prints or ends the process, and many threads may call
 * at once. */

#ifndef DOTASM_CAPI_DOTASM_H
#define DOTASM_CAPI_DOTASM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

enum {
  DOTASM_WAVE64 = 1 << 0,
  DOTASM_CUMODE = 1 << 1,
  /* Assemble without the checker; run without the wait and race checks. */
  DOTASM_NO_CHECK = 1 << 2,
  /* Refuse .include and .incbin of files. "dotasm.inc" is built in. */
  DOTASM_NO_FILES = 1 << 3,
  /* Assemble to, or disassemble from, the bare bytes of the code. */
  DOTASM_RAW = 1 << 4,
  /* Assemble to an object for ld.lld. */
  DOTASM_RELOCATABLE = 1 << 5,
  /* Assemble to a listing, or disassemble with addresses and words. */
  DOTASM_SHOW_ENCODING = 1 << 6,
  /* As -g. */
  DOTASM_DEBUG_LINES = 1 << 7,
  /* As --auto: what the assembler may insert. */
  DOTASM_AUTO_WAITS = 1 << 8,
  DOTASM_AUTO_HAZARDS = 1 << 9,
  DOTASM_AUTO_DELAYS = 1 << 10,
  DOTASM_AUTO_BRANCHES = 1 << 11,
  DOTASM_AUTO_ALL = DOTASM_AUTO_WAITS | DOTASM_AUTO_HAZARDS |
                    DOTASM_AUTO_DELAYS | DOTASM_AUTO_BRANCHES,
  /* Disassemble to a line for each kernel: bundle, target, name. */
  DOTASM_LIST = 1 << 12,
  /* A check also reports each kernel's resources, occupancy and loops. */
  DOTASM_REPORT = 1 << 13,
  /* A profile or an instruction as JSON; a run gives its statistics. */
  DOTASM_JSON = 1 << 14
};

typedef struct dotasm_symbol {
  const char *name;
  int64_t value;
} dotasm_symbol;

/* Zero is the default of each field, and a null pointer that of the whole. */
typedef struct dotasm_options {
  /* "gfx1100" or "gfx1012:xnack-". Of a bundle, it picks one object. To
   * assemble or check, it may be a list with commas. */
  const char *target;
  /* Names the input in diagnostics. Includes are also looked for beside it. */
  const char *name;
  uint32_t flags;
  uint32_t code_object_version;
  /* The command's -W flags, with spaces between: "-Werror -Wno-wait". */
  const char *warnings;
  const dotasm_symbol *symbols;
  size_t num_symbols;
  const char *const *include_dirs;
  size_t num_include_dirs;
  /* As the command's --max-* flags. */
  uint64_t max_macro_depth, max_include_depth, max_expression_depth;
  uint64_t max_expansion, max_output_size;
} dotasm_options;

typedef enum dotasm_severity {
  DOTASM_ERROR,
  DOTASM_WARNING,
  DOTASM_REMARK /* No fault: some code could not be checked. */
} dotasm_severity;

/* A string that does not apply is empty, never null. */
typedef struct dotasm_diagnostic {
  dotasm_severity severity;
  uint32_t line, column; /* From 1; 0 where there is no line of source. */
  const char *file;
  const char *message;
  const char *warning_class; /* "wait" for -Wwait. */
  const char *kernel;        /* Of a finding. */
} dotasm_diagnostic;

/* The command's exit statuses. */
typedef enum dotasm_status {
  DOTASM_OK,
  DOTASM_INPUT_FAULT,
  DOTASM_WRONG_USAGE
} dotasm_status;

/* It owns all that it points to. */
typedef struct dotasm_result {
  dotasm_status status;
  /* Empty unless the status is DOTASM_OK. A NUL follows, not counted. */
  const char *data;
  size_t size;
  /* The diagnostics as the command prints them, with lines and notes. */
  const char *log;
  const dotasm_diagnostic *diagnostics;
  size_t num_diagnostics;
} dotasm_result;

/* A structure that starts with `size` may gain fields. Set that to its sizeof
 * and the fields that you do not use to zero. */

#define DOTASM_NO_LIMIT UINT32_MAX

typedef struct dotasm_options_ex {
  size_t size;
  dotasm_options base;
  /* Only this kernel. A launch needs it where there are several. */
  const char *kernel;
  /* If has_bundle is not 0, only this bundle of a library. */
  uint32_t has_bundle, bundle;
  /* As --max-findings and -ferror-limit, with DOTASM_NO_LIMIT for their 0. */
  uint32_t max_findings, max_errors;
  /* Assemble to a C header that defines NAME_data and NAME_size. */
  const char *header_name;
} dotasm_options_ex;

typedef enum dotasm_argument_kind {
  DOTASM_ARG_BUFFER,  /* Your memory, which the kernel changes in place. */
  DOTASM_ARG_INPUT,   /* Your memory; a store to it is a fault. */
  DOTASM_ARG_ZEROS,   /* A buffer that lasts for the launch. It has no data. */
  DOTASM_ARG_LDS,     /* A pointer to so much LDS. It has no data. */
  DOTASM_ARG_INTEGER, /* These three are passed by value. */
  DOTASM_ARG_FLOAT,
  DOTASM_ARG_BYTES
} dotasm_argument_kind;

typedef struct dotasm_argument {
  dotasm_argument_kind kind;
  const void *data;
  size_t size; /* In bytes. */
  /* Of a value, where no metadata places it. 0 is that of a number this big. */
  size_t alignment;
} dotasm_argument;

typedef struct dotasm_byte {
  size_t argument; /* An index from 0. */
  uint64_t offset;
} dotasm_byte;

enum {
  DOTASM_LAUNCH_ALIGNED_LDS = 1 << 0,
  DOTASM_LAUNCH_PORTABLE = 1 << 1,
  DOTASM_LAUNCH_TRACE = 1 << 2,
  /* A profile is also wanted as a page, or in Chrome's trace format. */
  DOTASM_LAUNCH_HTML = 1 << 3,
  DOTASM_LAUNCH_TIMELINE = 1 << 4
};

/* The options of `dotasm run` and `dotasm profile`, by their names. */
typedef struct dotasm_launch {
  size_t size;
  /* An extent ends at its first 0. An empty block is the declared one. */
  uint32_t grid[3], block[3];
  const dotasm_argument *arguments;
  size_t num_arguments;
  uint32_t flags;
  uint32_t dynamic_lds;
  uint64_t max_steps;
  const char *allow; /* "wait,race" */

  /* For dotasm_run. */
  uint32_t threads;
  uint32_t trace_workgroup[3], trace_wave;
  const char *const *trace_lines; /* Such as "12-30". */
  size_t num_trace_lines;
  const char *const *watches; /* Such as "40:acc:f16x2". */
  size_t num_watches;
  const dotasm_byte *who_wrote;
  size_t num_who_wrote;

  /* For dotasm_profile. */
  const char *gpu;
  double clock_mhz;
  const char *baseline; /* The JSON of an earlier profile. */
} dotasm_launch;

typedef struct dotasm_range {
  const char *file;
  /* From 1, and in bytes. All are 0 where there is no line of source. */
  uint32_t line, column, length;
  const char *text; /* The whole line. */
} dotasm_range;

typedef struct dotasm_note {
  dotasm_range where;
  const char *message;
} dotasm_note;

typedef struct dotasm_finding {
  dotasm_severity severity;
  dotasm_range where;
  const char *message, *warning_class, *kernel, *target;
  uint32_t bundle;
  /* If has_offset is not 0, the instruction's distance from the entry. */
  uint32_t has_offset;
  int64_t offset;
  const dotasm_note *notes;
  size_t num_notes;
} dotasm_finding;

/* Counts of instructions in the code, not of their executions. */
typedef struct dotasm_count {
  const char *kind; /* "valu", "lds" */
  uint32_t instructions;
} dotasm_count;

typedef struct dotasm_mix {
  uint32_t instructions, dual;
  const dotasm_count *counts;
  size_t num_counts;
} dotasm_mix;

typedef struct dotasm_loop {
  dotasm_range where;
  int64_t offset;
  uint32_t depth; /* From 1. */
  dotasm_mix mix;
} dotasm_loop;

typedef struct dotasm_kernel {
  const char *name, *target;
  uint32_t bundle, wave_size, vgprs, allocated_vgprs, sgprs, workgroup_size;
  uint64_t lds_bytes, scratch_bytes;
  uint32_t waves_per_simd; /* Modelled. */
  const char *limited_by;
  dotasm_mix mix;
  const dotasm_loop *loops;
  size_t num_loops;
} dotasm_kernel;

/* The rest of a result. It may gain fields at its end. */
typedef struct dotasm_details {
  /* The result's diagnostics in full, in the same order. */
  const dotasm_finding *findings;
  size_t num_findings;
  const dotasm_kernel *kernels; /* With DOTASM_REPORT. */
  size_t num_kernels;
  /* Both of those, as `dotasm check --json` prints them. */
  const char *json;
  /* The kernels, or a profile, as text for people. */
  const char *report;
  /* The files that the source included. */
  const char *const *dependencies;
  size_t num_dependencies;
  /* What a run traced, watched and was asked, also if it then failed. */
  const char *trace;
  /* Of a profile. Times are modelled. */
  double cycles, microseconds;
  const char *html, *timeline;
} dotasm_details;

/* A function that returns a pointer returns null only when memory runs out. */

/* Source to a loadable code object. Findings are warnings. */
dotasm_result *dotasm_assemble(const char *source, size_t size,
                               const dotasm_options *options);
/* A code object, relocatable object, offload bundle or host file to source. */
dotasm_result *dotasm_disassemble(const void *file, size_t size,
                                  const dotasm_options *options);
/* Takes source or any of those files. Any finding is an input fault. */
dotasm_result *dotasm_check(const void *input, size_t size,
                            const dotasm_options *options);

/* The same with more options. Their logs are exactly the commands'. */
dotasm_result *dotasm_assemble_ex(const char *source, size_t size,
                                  const dotasm_options_ex *options);
dotasm_result *dotasm_disassemble_ex(const void *file, size_t size,
                                     const dotasm_options_ex *options);
dotasm_result *dotasm_check_ex(const void *input, size_t size,
                               const dotasm_options_ex *options);

/* Runs a kernel of what dotasm_check takes on the CPU. After a fault, buffers
 * hold partial results. */
dotasm_result *dotasm_run(const void *input, size_t size,
                          const dotasm_options_ex *options,
                          const dotasm_launch *launch);
/* Models how long that launch takes. Buffers change meanwhile, and end as they
 * were. */
dotasm_result *dotasm_profile(const void *input, size_t size,
                              const dotasm_options_ex *options,
                              const dotasm_launch *launch);

/* As `dotasm isa PATTERN --search WORDS`. Each string may be null. */
dotasm_result *dotasm_isa(const char *pattern, const char *words,
                          const dotasm_options_ex *options);

/* They last as long as the result. One thread at a time may ask for them. */
const dotasm_details *dotasm_get_details(dotasm_result *result);

/* Null is allowed. */
void dotasm_free(dotasm_result *result);

/* "MAJOR.MINOR.PATCH" */
const char *dotasm_version(void);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* DOTASM_CAPI_DOTASM_H */
