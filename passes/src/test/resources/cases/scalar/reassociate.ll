; LLVM release 22
; passes: reassociate

define i32 @constants_meet(i32 %x, i32 %y) {
  %a = add nsw i32 %x, 3
  %b = add nsw i32 %a, %y
  %r = add nsw i32 %b, 4
  ret i32 %r
}
;>   %1 = add i32 %x, %y
;>   %2 = add i32 %1, 7
;>   ret i32 %2

define i32 @pair_cancels(i32 %x, i32 %y, i32 %z) {
  %a = xor i32 %x, %y
  %b = xor i32 %a, %z
  %r = xor i32 %b, %x
  ret i32 %r
}
;>   %1 = xor i32 %y, %z
;>   ret i32 %1

define float @exact_floats_stay(float %x, float %y) {
  %a = fadd float %x, 3.0
  %b = fadd float %a, %y
  %r = fadd float %b, 4.0
  ret float %r
}
;> unchanged
