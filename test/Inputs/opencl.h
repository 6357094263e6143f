// What the test kernels need of OpenCL, from clang's builtins alone, so that
// they compile with -nogpulib and need no device library.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define WORKGROUP(X, Y, Z) __attribute__((reqd_work_group_size(X, Y, Z)))

#define LOCAL_X __builtin_amdgcn_workitem_id_x()
#define LOCAL_Y __builtin_amdgcn_workitem_id_y()
#define LOCAL_Z __builtin_amdgcn_workitem_id_z()
#define GROUP_X __builtin_amdgcn_workgroup_id_x()
#define GROUP_Y __builtin_amdgcn_workgroup_id_y()
#define GROUP_Z __builtin_amdgcn_workgroup_id_z()
#define GLOBAL_X (GROUP_X * __builtin_amdgcn_workgroup_size_x() + LOCAL_X)
#define GLOBAL_Y (GROUP_Y * __builtin_amdgcn_workgroup_size_y() + LOCAL_Y)
#define GLOBAL_Z (GROUP_Z * __builtin_amdgcn_workgroup_size_z() + LOCAL_Z)

INLINE void sync_lds(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
}

INLINE void sync_all(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
