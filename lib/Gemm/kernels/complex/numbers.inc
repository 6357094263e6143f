// A complex number is two cells of the real type, the real part first.

.ifdef TYPE_c64
  .set TYPE_f64, 1
.else
  .set TYPE_f32, 1
.endif
.include "types.inc"
.purgem typed_kernel
.macro typed_kernel suffix
  .if BITS == 64
    .kernel c64\suffix, workgroup=THREADS
  .else
    .kernel c32\suffix, workgroup=THREADS
  .endif
.endm

.set NUMBER_REGS, 2 * CELL_REGS
.set NUMBER, 4 * NUMBER_REGS
.set LAST, CELL_REGS - 1             // of a part's registers

// Loads or stores number `index` of some registers, in `global` memory or in `ds`.
.macro move_number space, way, numbers, index, address, offset=0
  .alias number, \numbers[(\index)*NUMBER_REGS:(\index+1)*NUMBER_REGS-1]
  .if NUMBER == 8
    \space\()_\way\()_number b64, \address, \offset
  .else
    \space\()_\way\()_number b128, \address, \offset
  .endif
  .free number
.endm

.macro global_load_number size, address, offset
  global_load_\size number, \address, off
.endm

.macro global_store_number size, address, offset
  global_store_\size \address, number, off
.endm

.macro ds_load_number size, address, offset
  ds_load_\size number, \address offset:\offset
.endm

.macro ds_store_number size, address, offset
  ds_store_\size \address, number offset:\offset
.endm

// dest = x + y, in 64 bits.
.macro add_wide dest, x, y
  v_add_co_u32 \dest[0], vcc_lo, \x[0], \y[0]
  v_add_co_ci_u32 \dest[1], vcc_lo, \x[1], \y[1], vcc_lo
.endm
