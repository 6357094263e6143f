file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_program(dotasm-tblgen SOURCES ${sources} LLVM TableGen Support)
# It runs for a fraction of a second, so optimising it would only slow the build.
target_compile_options(dotasm-tblgen PRIVATE -O0)
