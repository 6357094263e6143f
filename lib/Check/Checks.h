// The checks, each of which reports the classes that are wanted of it.

#ifndef DOTASM_LIB_CHECK_CHECKS_H
#define DOTASM_LIB_CHECK_CHECKS_H

#include "Program.h"

namespace dotasm::check {

using codeobject::Field;

// Dataflow over a program.
void checkWaits(const Program &P, Reporter &Out);
void adviseOnWaits(const Program &P, Reporter &Out);
void checkMemoryHazards(const Program &P, Reporter &Out);
void checkVectorHazards(const Program &P, Reporter &Out);
void checkSgprHazards(const Program &P, Reporter &Out);
void checkUnsetValues(const Program &P, Reporter &Out);
void checkAddresses(const Program &P, Reporter &Out);

// One instruction at a time.
void checkRestrictions(const Program &P, Reporter &Out);
void checkRegisterCounts(const Program &P, Reporter &Out);

// What the loader reads.
void checkDescriptor(const codeobject::CodeObject &Object,
                     const codeobject::Kernel &K, Reporter &Out);
void checkKernelMetadata(const codeobject::CodeObject &Object,
                         const codeobject::Kernel &K, Reporter &Out);
void checkObjectMetadata(const codeobject::CodeObject &Object, Reporter &Out);

/// Why nothing at launch sets Register, and what to do instead; empty if it is
/// no register that a kernel would expect to be set. IsPointer says that it is
/// the base of a scalar load.
std::string explainLaunchState(const codeobject::Kernel &K, isa::Reg Register,
                               bool IsPointer);

/// "s_waitcnt_depctr depctr_sa_sdst(0)", in the family's spelling.
std::string spellAluWait(llvm::StringRef Field, isa::Family F);

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_CHECKS_H
