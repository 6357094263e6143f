dotasm_add_unit_tests(CodeObject dotasm::Asm)
