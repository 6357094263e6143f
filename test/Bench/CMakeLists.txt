# Helper programs of the bench_*.py scripts.
dotasm_add_program(bench-measure SOURCES Measure.cpp)
dotasm_add_program(bench-gemm-select SOURCES GemmSelect.cpp LINK dotasm::Gemm)
dotasm_add_program(bench-plain-gemm SOURCES PlainGemm.cpp)
dotasm_add_program(bench-replay SOURCES Replay.cpp LINK dotasm::Timing)
if(COMGR_LIBRARY AND COMGR_INCLUDE_DIR)
  dotasm_add_program(bench-in-process SOURCES InProcess.cpp LINK dotasm::CAPI dotasm::IO ${COMGR_LIBRARY})
  target_include_directories(bench-in-process SYSTEM PRIVATE ${COMGR_INCLUDE_DIR})
endif()
