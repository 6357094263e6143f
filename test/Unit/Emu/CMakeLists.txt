dotasm_add_unit_tests(Emu dotasm::Asm)
target_include_directories(EmuTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Emu)
