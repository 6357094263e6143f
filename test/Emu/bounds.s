// Accesses out of bounds stop the run, also with --no-check, and nothing is written.

// DEFINE: %{cpu} = gfx1030
// DEFINE: %{run} = dotasm run %s -mcpu=%{cpu} --grid 1 --block 64 --arg out:%t.bin:256 --no-check --kernel
// DEFINE: %{all} = for k in store before straddle scalar wild descriptor lds lds_pair misaligned scratch; do \
// DEFINE:   rm -f %t.bin; %exits 1 %{run} $k && test ! -e %t.bin && %{run} $k --defsym CURED=1 || echo WRONG; \
// DEFINE:   done 2>&1 | FileCheck %s --implicit-check-not=WRONG --implicit-check-not=error:
// RUN: %{all}
// REDEFINE: %{cpu} = gfx1200
// RUN: %{all}

// An older output stays as it was, and there are no statistics.
// RUN: echo old > %t.bin && rm -f %t.json
// RUN: %exits 1 %{run} store --stats %t.json
// RUN: grep -x old %t.bin && test ! -e %t.json

// RUN: %{run} unaligned_lds
// RUN: %exits 1 %{run} unaligned_lds --aligned-lds 2>&1 | grep 'LDS address 4 is not aligned to 8 bytes'

.include "Inputs/faults.inc"

begin store
  cure v_cmpx_gt_u32 60, item
  global_store_b32 at, item, base offset:16
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte write at offset 256 of argument 1 'data' ({{.*}}.bin) is out of bounds: it has 256 bytes (workgroup 0,0,0, wave 1, lane 28)
end

begin before
  cure v_cmpx_ne_u32 0, item
  global_load_b32 x, at, base offset:-4
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte read at offset -4 of argument 1 {{.*}} wave 0, lane 0)
end

begin straddle
  cure v_min_u32 at, 240, at
  global_load_b128 v[8:11], at, base
// CHECK: bounds.s:[[@LINE-1]]:3: error: 16-byte read at offset 244 {{.*}} wave 1, lane 29)
end

begin scalar
  s_mov_b32 s20, 252
  cure s_mov_b32 s20, 248
  s_load_b64 s[22:23], base, s20
// CHECK: bounds.s:[[@LINE-1]]:3: error: 8-byte read at offset 252 {{.*}} wave 0)
end

begin wild
  v_mov_b32 v10, base[0]
  v_mov_b32 v11, 0x7ffe
  cure v_mov_b32 v11, base[1]
  flat_store_b32 v[10:11], item
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte write at address 0x7ffe00000000 is out of bounds: no buffer is there
end

// A resource's own range check does not help if it claims too much.
begin descriptor
  s_mov_b64 s[20:21], base
  s_mov_b32 s22, -1
  cure s_mov_b32 s22, 256
  s_mov_b32 s23, 0x31016000
  buffer_store_b32 item, at, s[20:23], null offen offset:8
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte write at offset 256 {{.*}} wave 1, lane 30)
end

begin lds
  cure v_cmpx_gt_u32 6, item
  ds_store_b32 at, item offset:1000
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte write at LDS address 1024 is out of bounds: the workgroup has 1024 bytes of LDS (workgroup 0,0,0, wave 0, lane 6)
end

begin lds_pair
  v_mov_b32 x, -8
  cure v_mov_b32 x, -4
  ds_load_2addr_b32 v[10:11], x offset0:9 offset1:1
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte read at LDS address 4294967292 is out of bounds
end

begin misaligned
  v_mov_b32 x, 2
  cure v_mov_b32 x, 4
  global_atomic_add_u32 x, item, base
// CHECK: bounds.s:[[@LINE-1]]:3: error: 4-byte atomic at offset 2 {{.*}} is not aligned to 4 bytes
end

begin scratch
  .ifndef CURED
    scratch_store_b32 at, item, off
// CHECK: bounds.s:[[@LINE-1]]:5: error: 4-byte write at scratch offset 0 is out of bounds: a lane has 0 bytes of scratch
  .endif
end

begin unaligned_lds
  ds_load_b64 v[10:11], v0 offset:4
end
