; LLVM release 22
; passes: ipsccp

define internal i32 @always_given_four(i32 %x, i32 %y) {
  %a = mul i32 %x, 3
  %r = add i32 %a, %y
  ret i32 %r
}
;>   %r = add i32 12, %y
;>   ret i32 %r

define i32 @called_from_outside_too(i32 %x) {
  %r = mul i32 %x, 3
  ret i32 %r
}
;> unchanged

define i32 @caller(i32 %y) {
  %a = call i32 @always_given_four(i32 4, i32 %y)
  %b = call i32 @called_from_outside_too(i32 4)
  %r = add i32 %a, %b
  ret i32 %r
}
;> unchanged
