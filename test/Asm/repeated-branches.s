// A branch's label is a hole in its stencil. A name that means something else keeps its meaning.

// RUN: not dotasm asm -mcpu=gfx1100 -show-encoding %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=MESSAGE --implicit-check-not=error: < %t

three = 3
back:
  s_branch back
  s_branch ahead  ; with a comment
  s_branch .Lahead
  s_branch ahead+4
  s_branch three
  s_branch V1
  s_call_b64 s[0:1], back
  s_call_b64 s[4:5], ahead
// CHECK:      s_branch back
// CHECK:      s_branch ahead {{.*}}[A,A,0xa0,0xbf]
// CHECK:      s_branch .Lahead
// CHECK:      s_branch ahead+4
// CHECK:      s_branch 3 {{.*}}[0x03,0x00,0xa0,0xbf]
// CHECK:      s_branch V1
// CHECK:      s_call_b64 s[0:1], back
// CHECK:      s_call_b64 s[4:5], ahead {{.*}}[A,A,0x04,0xba]
ahead:
.Lahead:
V1:
  s_branch v1
// MESSAGE: [[@LINE-1]]:12: error:
  s_branch vcc_lo
// MESSAGE: [[@LINE-1]]:12: error:
  s_branch ttmp2
// MESSAGE: [[@LINE-1]]:12: error:
  s_branch v1.l
// MESSAGE: [[@LINE-1]]:12: error:
  s_branch ahead ahead
// MESSAGE: [[@LINE-1]]:18: error:
