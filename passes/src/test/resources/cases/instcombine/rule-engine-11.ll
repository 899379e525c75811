; LLVM release 11

; This release has no llvm.abs.
define i8 @missing_intrinsic(i8 %x) {
  %sign = ashr i8 %x, 7
  %flipped = xor i8 %x, %sign
  %r = sub i8 %flipped, %sign
  ret i8 %r
}
;> unchanged

; Nor has it `disjoint`, so analysis finds that the or is a sum.
define i8 @missing_flag(i8 %x) {
  %a = shl i8 %x, 2
  %b = or i8 %a, 1
  %r = add i8 %b, 6
  ret i8 %r
}
;>   %a = shl i8 %x, 2
;>   %r = add i8 %a, 7
;>   ret i8 %r
