// Reading A and B from global memory.
//
// In each pass a workgroup reads 64 bytes from each of its rows. The threads of
// a row divide those into equal parts. Rows past the end of the matrix repeat
// its last one, so no lane is ever masked; their sums are never stored.

// Scalar work for operand x, which has `rows` rows in a tile. Threads are dealt
// out along whichever direction is contiguous in memory.
.macro plan_operand x, rows, size
  .if \rows == 64
    .set ROW_BITS, 6
  .elseif \rows == 128
    .set ROW_BITS, 7
  .else
    .error "a tile has 64 or 128 rows and columns"
  .endif
  .set \x\()_ROWS, \rows
  .set \x\()_ROW_BITS, ROW_BITS
  .set \x\()_PARTS, THREADS / \rows
  .set \x\()_PART_BYTES, PASS_BYTES / \x\()_PARTS

  .sreg \x\()_row_shift
  .sreg \x\()_part_shift
  .sreg \x\()_last_row
  .sreg \x\()_whole                  // how far along k whole words can be read
  .if STEPS_PER_BYTE == 2
    s_lshl_b64 \x\()_start, \x\()_start, 1
  .endif
  s_sub_u32 \x\()_last_row, \size, 1
  s_cmp_eq_u64 \x\()_depth_step, ELEMENT_STEP
  s_cselect_b32 \x\()_row_shift, 8 - ROW_BITS, 0
  s_cselect_b32 \x\()_part_shift, 0, ROW_BITS
  s_cselect_b32 \x\()_whole, size_k, 0
  s_or_b32 scratch[0], \x\()_start[0], \x\()_row_step[0]
  s_and_b32 scratch[0], scratch[0], 4 * STEPS_PER_BYTE - 1
  s_cselect_b32 \x\()_whole, 0, \x\()_whole
.endm

// Gives each thread its row within the tile, its part, and where the row begins.
.macro locate_operand x, first
  .vreg \x\()_words, \x\()_PART_BYTES / 4
  .vreg \x\()_origin, 2
  .vreg \x\()_row
  .vreg \x\()_part
  .vreg source_row
  v_bfe_u32 \x\()_row, thread, \x\()_row_shift, \x\()_ROW_BITS
  v_bfe_u32 \x\()_part, thread, \x\()_part_shift, 8 - \x\()_ROW_BITS
  v_add_nc_u32 source_row, \first, \x\()_row
  v_min_u32 source_row, \x\()_last_row, source_row
  step_address \x\()_origin, \x\()_start, \x\()_row_step, source_row
  .free source_row
.endm

.macro steps_to_bytes address
  .if STEPS_PER_BYTE == 2
    v_lshrrev_b64 \address, 1, \address
  .endif
.endm

// Starts to read x_words for the pass that begins at element `depth`, whatever
// the steps and the alignment. Elements from k on are zero.
.macro gather x, depth
  .if \x\()_PART_BYTES != 16
    .error "gather reads tiles of 64 rows"
  .endif
  .set SPAN, 128 / BITS
  .vreg cursor, 2
  .vreg wanted                       // the first element of this thread's part
  .vreg nearest                      // the same, or the last one that exists
  v_mad_u32_u24 wanted, \x\()_part, SPAN, \depth
  v_sub_nc_u32 nearest, size_k, 1
  v_min_u32 nearest, nearest, wanted
  step_address cursor, \x\()_origin, \x\()_depth_step, nearest

  s_add_u32 scratch[0], \depth, PASS_ELEMENTS
  s_cmp_le_u32 scratch[0], \x\()_whole
  s_cbranch_scc0 .Lby_element\@
  steps_to_bytes cursor
  global_load_b128 \x\()_words, cursor, off
  s_branch .Lgathered\@

.Lby_element\@:
  .if BITS < 32
    .vreg elements, SPAN
    load_elements elements, \x\()_depth_step
    join_elements \x\()_words, \x\()_depth_step
    .free elements
  .else
    load_elements \x\()_words, \x\()_depth_step
  .endif
  clear_past_end \x\()_words
.Lgathered\@:
  .free cursor, wanted, nearest
.endm

// Reads SPAN elements from `cursor` on, repeating the last of the row.
.macro load_elements dest, step
  .vreg address, 2
  .vreg following
  .vreg index
  v_xad_u32 following, nearest, -1, size_k          // k - 1 - nearest
  .set ELEMENT, 0
  .rept SPAN
    v_min_u32 index, ELEMENT, following
    v_mad_u64_u32 address, null, index, \step[0], cursor
    v_mad_u32_u24 address[1], index, \step[1], address[1]    // steps are below 2^56
    steps_to_bytes address
    .if BITS <= 8
      global_load_u8 \dest[ELEMENT], address, off
    .elseif BITS == 16
      global_load_u16 \dest[ELEMENT], address, off
    .elseif BITS == 32
      global_load_b32 \dest[ELEMENT], address, off
    .else
      global_load_b64 \dest[2*ELEMENT:2*ELEMENT+1], address, off
    .endif
    .set ELEMENT, ELEMENT + 1
  .endr
  wait vmem=0
  .free address, following, index
.endm

.macro join_elements words, step
  .if BITS == 4
    // Which nibble of its byte an element is can only alternate or stay.
    .vreg nibble, 2
    v_and_b32 nibble[0], 1, cursor[0]
    v_add_nc_u32 nibble[1], \step[0], nibble[0]
    v_and_b32 nibble[1], 1, nibble[1]
    v_lshlrev_b32 nibble[0], 2, nibble[0]
    v_lshlrev_b32 nibble[1], 2, nibble[1]
  .endif
  .set ELEMENT, 0
  .rept SPAN
    .set WORD, ELEMENT * BITS / 32
    .set SHIFT, ELEMENT * BITS % 32
    .if BITS == 4
      v_bfe_u32 elements[ELEMENT], elements[ELEMENT], nibble[ELEMENT % 2], 4
    .endif
    .if SHIFT == 0
      v_mov_b32 \words[WORD], elements[ELEMENT]
    .else
      v_lshl_or_b32 \words[WORD], elements[ELEMENT], SHIFT, \words[WORD]
    .endif
    .set ELEMENT, ELEMENT + 1
  .endr
  .if BITS == 4
    .free nibble
  .endif
.endm

.macro clear_past_end words
  .vreg past_end, 2
  .vreg kept
  v_sub_nc_u32 wanted, size_k, wanted
  v_med3_i32 wanted, wanted, 0, SPAN
  .set WORD, 0
  .rept 4
    v_mad_i32_i24 kept, wanted, BITS, -32 * WORD    // how many bits of this word exist
    v_med3_i32 kept, kept, 0, 32
    v_lshlrev_b64 past_end, kept, -1
    v_bfi_b32 \words[WORD], past_end[0], 0, \words[WORD]
    .set WORD, WORD + 1
  .endr
  .free past_end, kept
.endm
