file(GLOB sources CONFIGURE_DEPENDS *.cpp)
dotasm_add_program(dotasm-gemm SOURCES ${sources} LINK dotasm::CommandLine dotasm::GemmEmu)
# The work is in the libraries.
target_compile_options(dotasm-gemm PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
