; LLVM release 22
; passes: instsimplify

define i8 @existing_value(i8 %x, i8 %y) {
  %a = add i8 %x, %y
  %r = sub i8 %a, %y
  ret i8 %r
}
;>   ret i8 %x

define i8 @creates_nothing(i8 %x) {
  %r = mul i8 %x, 4
  ret i8 %r
}
;> unchanged
