dotasm_add_unit_tests(Gemm dotasm::GemmEmu)
