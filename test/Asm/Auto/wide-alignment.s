// The branch reaches as it is. A hop would push its label to the next boundary,
// across more padding than any branch can span.
// RUN: dotasm asm %s -mcpu=gfx1100 --no-check --emit bin -o %t.plain
// RUN: dotasm asm %s -mcpu=gfx1100 --no-check --emit bin --auto=branches -o %t.auto
// RUN: cmp %t.plain %t.auto

  s_cmp_eq_u32 s0, 0
  s_cbranch_scc1 done
.rept 32768 - 2
  s_nop 0
.endr
.p2align 17
done:
  s_endpgm
