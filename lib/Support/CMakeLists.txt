file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_library(Support SOURCES ${sources} LLVM Support)
