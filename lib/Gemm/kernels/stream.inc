// Bringing A and B into LDS, a pass at a time, as they lie in memory.
//
// LDS has one layout for every transposition. A chunk is 16 bytes of a row along
// k. Each chunk of the pass has a slab, which holds it for every row in turn.
// A gap after every 8 or 16 rows, and one after each slab, keep the lanes of
// each access below on different banks.
//
// An operand's lines run either along k or across it:
//
//   along    A thread loads whole chunks, and stores them as they are.
//   across   A thread loads a few neighbouring rows from each line of one cell,
//            transposes them in registers, and stores a cell for each row.
//   turned   Across too, but the load itself transposes; see turned.inc.
//
// Loads go through a buffer resource that ends with the pass's last element, so
// none leaves the matrix, and lines past k are zero. Rows past the end of the
// matrix hold anything; their sums are never stored.

.set CHUNKS, PASS_BYTES / 16
.set CELL_ELEMENTS, 8 * CELL / BITS
.set ROWS_AT_ONCE, THREADS / CHUNKS
set_log2 LOG_CHUNKS, CHUNKS
set_log2 LOG_PASS_CELLS, PASS_CELLS
.if CHUNKS != 4 && CHUNKS != 8
  .error "a pass of the blocked kernel has 64 or 128 bytes"
.endif

.set ACROSS_K, 0
.set ALONG_K, 1
.set TURNED, 2

// Sets AT to where a row's chunk is, from the start of the operand's tile.
.macro chunk_offset x, row, chunk
  .set AT, (\chunk) * \x\()_SLAB + 16 * ((\row) + ((\row) >> \x\()_GAP_BITS))
.endm

// The same for VGPRs, as an address in the first buffer.
.macro chunk_address dest, x, row, chunk
  v_lshrrev_b32 \dest, \x\()_GAP_BITS, \row
  v_add_lshl_u32 \dest, \dest, \row, 4
  v_mad_u32_u24 \dest, \chunk, \x\()_SLAB, \dest
  v_add_nc_u32 \dest, \x\()_TILE, \dest
.endm

.macro declare_stream x, rows
  // A narrow tile is filled up until each thread has a chunk, and a word of each line.
  .set WORDS, max(\rows * CHUNKS / 64, 4, CELL_ELEMENTS)
  .set STAGED_ROWS, WORDS * 64 / CHUNKS
  .set \x\()_GROUP, WORDS / CELL_REGS           // a thread's rows, across
  .set \x\()_TURNS, TURNS_LOADS && \rows * BITS >= 1024
  set_log2 \x\()_GAP_BITS, max(\x\()_GROUP, 8)
  .if \x\()_TURNS && BITS == 8                  // eight lanes then store every other row
    .set \x\()_GAP_BITS, 3
  .endif
  .set \x\()_SLAB, alignto(16 * (STAGED_ROWS + (STAGED_ROWS >> \x\()_GAP_BITS)), 128) + 128 / CHUNKS
  .set \x\()_TILE_BYTES, CHUNKS * \x\()_SLAB

  .vreg \x\()_words, WORDS
  // Where each of a thread's lines is. Those after the first can be worked out anew.
  .set \x\()_LINES, max(WORDS / 4, CELL_ELEMENTS)
  .if SPARES_REGISTERS
    .vreg \x\()_offsets
  .else
    .vreg \x\()_offsets, \x\()_LINES
  .endif
  .vreg \x\()_write
  .vreg \x\()_read
.endm

.macro open_stream x, rows, first, size
  .sreg \x\()_resource, 4
  .sreg \x\()_state, 4
  .alias \x\()_way, \x\()_state[0]
  .alias \x\()_pass_step, \x\()_state[1]
  .alias \x\()_last_bytes, \x\()_state[2]       // the resource's size in a partial pass
  .sreg line_step
  .sreg \x\()_load_steps, alignto(\x\()_LINES, 2)    // from the first line to each
  .alias load_step, \x\()_load_steps[1]
  .sreg rows_inside
  .sreg last_depth
  .sreg full_bytes
  .vreg line
  .vreg within

  s_sub_u32 rows_inside, \size, \first
  s_min_u32 rows_inside, rows_inside, \rows
  s_and_b32 last_depth, size_k, PASS_ELEMENTS - 1
  s_lshr_b32 load_step, \first, STEPS_PER_BYTE - 1
  move_by \x\()_start, \x\()_row_step, load_step
  s_cmp_eq_u64 \x\()_depth_step, ELEMENT_STEP
  s_cselect_b32 \x\()_way, ALONG_K, ACROSS_K
  s_cbranch_scc0 .Lacross\@
  s_lshr_b32 line_step, \x\()_row_step[0], STEPS_PER_BYTE - 1
  s_mul_i32 load_step, line_step, ROWS_AT_ONCE
  s_mov_b32 \x\()_pass_step, PASS_BYTES
  span_bytes full_bytes, rows_inside, PASS_ELEMENTS
  span_bytes \x\()_last_bytes, rows_inside, last_depth
  place_along line, within
  v_lshlrev_b32 within, 4, within
  s_branch .Lplaced\@
.Lacross\@:
  s_lshr_b32 line_step, \x\()_depth_step[0], STEPS_PER_BYTE - 1
  .if CELL_ELEMENTS == 1
    s_mov_b32 load_step, 16
  .else
    s_mov_b32 load_step, line_step
  .endif
  s_mul_i32 \x\()_pass_step, line_step, PASS_ELEMENTS
  span_bytes full_bytes, PASS_ELEMENTS, rows_inside
  span_bytes \x\()_last_bytes, last_depth, rows_inside
  place_across within, line
  v_mul_u32_u24 line, CELL_ELEMENTS, line
  v_mul_u32_u24 within, \x\()_GROUP * BITS / 8, within
  .if \x\()_TURNS
    open_turned \x, \rows
  .endif
.Lplaced\@:
  v_mul_lo_u32 line, line_step, line
  v_add_nc_u32 \x\()_offsets[0], line, within
  .set I, 2
  .rept max(\x\()_LINES - 2, 0)
    s_mul_i32 \x\()_load_steps[I], load_step, I
    .set I, I + 1
  .endr
  .if !SPARES_REGISTERS && \x\()_LINES > 1
    step_offsets \x, \x\()_offsets[1:\x\()_LINES-1], \x\()_LINES
  .endif
  buffer_resource \x\()_resource, \x\()_start, full_bytes
  limit_to_depth \x
  .free line_step, load_step, rows_inside, last_depth, full_bytes, line, within
.endm

.macro close_stream x
  .free \x\()_words, \x\()_offsets, \x\()_write, \x\()_read
  .free \x\()_resource, \x\()_state, \x\()_load_steps
.endm

.macro step_offsets x, later, lines
  .set I, 1
  .rept \lines - 1
    v_add_nc_u32 \later[I-1], \x\()_load_steps[I], \x\()_offsets[0]
    .set I, I + 1
  .endr
.endm

// From the start of the first of some lines to the end of the last.
.macro span_bytes dest, lines, elements
  s_mov_b32 \dest, \elements
  bytes_in_words \dest, \dest
  s_sub_u32 scratch[0], \lines, 1
  s_mul_i32 scratch[0], scratch[0], line_step
  s_add_u32 \dest, \dest, scratch[0]
.endm

.macro place_along row, chunk
  v_lshrrev_b32 \row, LOG_CHUNKS, thread
  v_and_b32 \chunk, CHUNKS - 1, thread
.endm

// Eight neighbouring lanes take neighbouring groups of rows.
.macro place_across group, cell
  v_lshrrev_b32 \group, LOG_PASS_CELLS, thread
  v_bfi_b32 \group, 7, thread, \group
  v_bfe_u32 \cell, thread, 3, LOG_PASS_CELLS
.endm

.macro branch_if x, way, label
  s_cmp_eq_u32 \x\()_way, \way
  s_cbranch_scc1 \label
.endm

.macro prepare_stage x
  .vreg row
  .vreg cell
  .vreg chunk
  branch_if \x, ACROSS_K, .Lacross\@
  place_along row, chunk
  .if \x\()_TURNS
    branch_if \x, ALONG_K, .Lalong\@
    place_turned row, chunk
.Lalong\@:
  .endif
  chunk_address \x\()_write, \x, row, chunk
  s_branch .Lplaced\@
.Lacross\@:
  place_across row, cell
  v_mul_u32_u24 row, \x\()_GROUP, row
  v_lshrrev_b32 chunk, 3 - CELL_REGS, cell
  v_and_b32 cell, 16 / CELL - 1, cell
  chunk_address \x\()_write, \x, row, chunk
  v_mad_u32_u24 \x\()_write, cell, CELL, \x\()_write
.Lplaced\@:
  .free row, cell, chunk
.endm

.macro limit_to_depth x
  s_cmp_lt_u32 depth_left[0], PASS_ELEMENTS
  s_cselect_b32 \x\()_resource[2], \x\()_last_bytes, \x\()_resource[2]
.endm

.macro advance x
  s_add_u32 \x\()_resource[0], \x\()_resource[0], \x\()_pass_step
  s_addc_u32 \x\()_resource[1], \x\()_resource[1], 0
  limit_to_depth \x
.endm

// Starts to load x_words. Across, they hold one line after another. Where both
// ways take the same instructions, only their offsets differ.
.macro fetch x
  .if \x\()_TURNS
    s_cmp_eq_u32 \x\()_way, TURNED
    s_cbranch_scc0 .Lplain\@
    fetch_turned \x
    s_branch .Lfetched\@
.Lplain\@:
  .endif
  .if CELL_ELEMENTS > 1 && CELL_ELEMENTS != \x\()_words.count / 4
    s_cmp_eq_u32 \x\()_way, ACROSS_K
    s_cbranch_scc0 .Lalong\@
    load_lines \x, CELL_ELEMENTS
    s_branch .Lfetched\@
.Lalong\@:
  .endif
  load_lines \x, \x\()_words.count / 4
.Lfetched\@:
.endm

.macro load_lines x, lines
  .if (\lines) > 1 && SPARES_REGISTERS
    .vreg later, \lines - 1
    step_offsets \x, later, \lines
  .elseif (\lines) > 1
    .alias later, \x\()_offsets[1:\lines-1]
  .endif
  .set LINE_WORDS, \x\()_words.count / (\lines)
  .set WIDTH, -max(-LINE_WORDS, -4)
  .set REG, 0
  .rept \x\()_words.count / WIDTH
    .if REG < LINE_WORDS
      .alias line_at, \x\()_offsets[0]
    .else
      .alias line_at, later[REG/LINE_WORDS-1]
    .endif
    buffer_move load, 4*WIDTH, \x\()_words[REG:REG+WIDTH-1], line_at, \x\()_resource, REG%LINE_WORDS*4
    .free line_at
    .set REG, REG + WIDTH
  .endr
  .if (\lines) > 1
    .free later
  .endif
.endm

// Moves x_words into the present buffer.
.macro stage x
  .if BITS <= 16
    .vreg mixed, \x\()_words.count
  .endif
  branch_if \x, ACROSS_K, .Lacross\@
  .if \x\()_TURNS && BITS == 8
    branch_if \x, ALONG_K, .Lalong\@
    stage_turned \x
    s_branch .Lstaged\@
.Lalong\@:
  .endif
  s_cmp_lt_u32 depth_left[0], PASS_ELEMENTS
  s_cbranch_scc0 .Lwhole\@
  clear_past_depth \x\()_words
.Lwhole\@:
  .set REG, 0
  .rept \x\()_words.count / 4
    chunk_offset \x, REG/4*ROWS_AT_ONCE, 0
    ds_store_b128 \x\()_write, \x\()_words[REG:REG+3] offset:AT
    .set REG, REG + 4
  .endr
  s_branch .Lstaged\@
.Lacross\@:
  .set LINE_WORDS, \x\()_words.count / CELL_ELEMENTS
  .if BITS <= 16
    exchange mixed, \x\()_words, 16
  .endif
  .if BITS <= 8
    exchange \x\()_words, mixed, 8
  .endif
  .if BITS == 4
    exchange mixed, \x\()_words, 4
  .endif
  .if BITS == 16 || BITS == 4
    store_cells \x, mixed
  .else
    store_cells \x, \x\()_words
  .endif
.Lstaged\@:
  .if BITS <= 16
    .free mixed
  .endif
.endm

// Along k, what follows a row's last element is the next row.
.macro clear_past_depth words
  .vreg bytes_left
  bytes_in_words scratch[0], depth_left[0]
  v_and_b32 bytes_left, CHUNKS - 1, thread
  v_mad_i32_i24 bytes_left, bytes_left, -16, scratch[0]
  .set WORD, 0
  .rept 4
    v_cmp_lt_i32 vcc_lo, 4 * WORD, bytes_left
    .set REG, WORD
    .rept \words\().count / 4
      v_cndmask_b32 \words[REG], 0, \words[REG], vcc_lo
      .set REG, REG + 4
    .endr
    .set WORD, WORD + 1
  .endr
  .free bytes_left
.endm

// One round of a transposition. Of two lines that are `unit` bits of a cell
// apart, the first gets the even units of both, and the second the odd ones.
.macro exchange to, from, unit
  .set APART, \unit / BITS * LINE_WORDS
  .set PAIR, 0
  .rept \from\().count / 2
    .set P, PAIR / APART * 2 * APART + PAIR % APART
    .set Q, P + APART
    .if \unit == 16
      v_perm_b32 \to[P], \from[Q], \from[P], 0x05040100
      v_perm_b32 \to[Q], \from[Q], \from[P], 0x07060302
    .elseif \unit == 8
      v_perm_b32 \to[P], \from[Q], \from[P], 0x06020400
      v_perm_b32 \to[Q], \from[Q], \from[P], 0x07030501
    .else
      v_lshlrev_b32 \to[P], 4, \from[Q]
      v_lshrrev_b32 \to[Q], 4, \from[P]
      v_bfi_b32 \to[P], 0x0f0f0f0f, \from[P], \to[P]
      v_bfi_b32 \to[Q], 0x0f0f0f0f, \to[Q], \from[Q]
    .endif
    .set PAIR, PAIR + 1
  .endr
.endm

// Word w of line e now holds the cell of row w * CELL_ELEMENTS + e.
.macro store_cells x, cells
  .set ROW, 0
  .rept \x\()_GROUP / 2
    .if CELL == 8
      ds_store_2addr_b64 \x\()_write, \cells[2*ROW:2*ROW+1], \cells[2*ROW+2:2*ROW+3] offset0:2*ROW offset1:2*ROW+2
    .else
      .set P, ROW % CELL_ELEMENTS * LINE_WORDS + ROW / CELL_ELEMENTS
      .set Q, (ROW + 1) % CELL_ELEMENTS * LINE_WORDS + (ROW + 1) / CELL_ELEMENTS
      chunk_offset \x, ROW, 0
      ds_store_2addr_b32 \x\()_write, \cells[P], \cells[Q] offset0:AT/4 offset1:AT/4+4
    .endif
    .set ROW, ROW + 2
  .endr
.endm
