; passes: instsimplify
; Lane 0 and the first byte are the most significant.
target datalayout = "E"

@words = constant [2 x i16] [i16 u0x0102, i16 u0x0304]

define <3 x i8> @uneven_lanes() {
  %r = bitcast <2 x i12> <i12 u0x010, i12 u0x203> to <3 x i8>
  ret <3 x i8> %r
}
;>   ret <3 x i8> <i8 1, i8 2, i8 3>

define i16 @straddling_load() {
  %r = load i16, ptr getelementptr (i8, ptr @words, i64 1), align 1
  ret i16 %r
}
;>   ret i16 515
