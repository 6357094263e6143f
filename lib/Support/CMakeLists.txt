file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_library(Support SOURCES ${sources} LINK Threads::Threads LLVM Support)
