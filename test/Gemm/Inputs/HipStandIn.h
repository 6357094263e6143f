#ifndef DOTASM_TEST_GEMM_INPUTS_HIPSTANDIN_H
#define DOTASM_TEST_GEMM_INPUTS_HIPSTANDIN_H

/// Copies a device's two names into arrays of 256 bytes. Returns a hipError_t.
int describeStandIn(int Device, char *Name, char *ArchName);

#endif // DOTASM_TEST_GEMM_INPUTS_HIPSTANDIN_H
