// Starting LLVM's parser and reading a command line make a thousand small
// objects, and the C library takes a twentieth of a short run to manage them.
// So the program's `new` hands the first ones out in a row, and never takes
// them back.

#ifndef DOTASM_TOOLS_SMALLOBJECTS_H
#define DOTASM_TOOLS_SMALLOBJECTS_H

namespace dotasm::cli {

/// For the objects of the calling thread, before there is another.
void reserveSmallObjects();

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_SMALLOBJECTS_H
