dotasm_add_program(sample-instructions SOURCES Inputs/SampleInstructions.cpp LINK dotasm::ISA)
