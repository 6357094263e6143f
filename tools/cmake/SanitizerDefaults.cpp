// Linked into every program of a sanitizer build. A report aborts, so that no
// test takes it for exit status 1.

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

// LLVM's inline allocator would poison memory that its prebuilt, uninstrumented
// copies then hand out as it is.
const char *__asan_default_options() {
  return "abort_on_error=1:allow_user_poisoning=0";
}

const char *__ubsan_default_options() {
  return "abort_on_error=1:print_stacktrace=1";
}

const char *__tsan_default_options() {
  return "abort_on_error=1:halt_on_error=1";
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
