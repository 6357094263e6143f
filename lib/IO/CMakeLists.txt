dotasm_add_library(IO SOURCES Files.cpp)
