// Reading an operand whose lines run across k with transposing loads.
//
// Eight lanes each read 16 bytes of a line, and each gets one 16-bit column of
// the eight lines. With 16-bit elements that is a row's chunk. With bytes it is
// half a chunk of two rows, which are parted in registers. The load that
// transposes bytes would save that, but AMD does not document its lanes.
//
// These loads have no range check, so they serve only a whole tile, whole passes
// and aligned lines.

// Part of open_stream, whose `line` and `within` it changes if it can serve.
.macro open_turned x, rows
  s_or_b32 scratch[0], \x\()_start[0], line_step
  s_and_b32 scratch[0], scratch[0], 15
  s_or_b32 scratch[0], scratch[0], last_depth
  s_xor_b32 scratch[1], rows_inside, \rows
  s_cmp_eq_u64 scratch, 0
  s_cbranch_scc0 .Lplain\@
  s_mov_b32 \x\()_way, TURNED
  s_lshl_b32 load_step, line_step, 3
  v_lshrrev_b32 within, 6, thread
  v_and_b32 line, 7, thread
  v_lshl_add_u32 line, within, 7 - LOG_BITS, line
  v_and_b32 within, 56, thread
  v_lshlrev_b32 within, 1, within
.Lplain\@:
.endm

.macro place_turned row, chunk
  v_lshrrev_b32 \chunk, 6, thread
  v_and_b32 \row, 63, thread
  .if BITS == 8
    v_lshlrev_b32 \row, 1, \row
  .endif
.endm

.macro fetch_turned x
  .if BITS == 8
    .sreg later, 2
    s_add_u32 later[0], \x\()_resource[0], \x\()_load_steps[1]
    s_addc_u32 later[1], \x\()_resource[1], 0
  .endif
  .set REG, 0
  .rept \x\()_words.count * BITS / 64
    global_load_tr_b128 \x\()_words[REG:REG+3], \x\()_offsets[0], \x\()_resource[0:1] offset:REG*2*BITS
    .if BITS == 8
      global_load_tr_b128 \x\()_words[REG+4:REG+7], \x\()_offsets[0], later offset:REG*2*BITS
    .endif
    .set REG, REG + 64 / BITS
  .endr
  .if BITS == 8
    .free later
  .endif
.endm

// For bytes: the even ones are one row's, and the odd ones the next row's.
.macro stage_turned x
  .set REG, 0
  .rept mixed.count / 2
    .set P, REG / 8 * 8 + REG % 8 / 2
    v_perm_b32 mixed[P], \x\()_words[REG+1], \x\()_words[REG], 0x06040200
    v_perm_b32 mixed[P+4], \x\()_words[REG+1], \x\()_words[REG], 0x07050301
    .set REG, REG + 2
  .endr
  .set REG, 0
  .rept mixed.count / 4
    chunk_offset \x, REG/8*128+REG/4%2, 0
    ds_store_b128 \x\()_write, mixed[REG:REG+3] offset:AT
    .set REG, REG + 4
  .endr
.endm
