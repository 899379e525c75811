; LLVM release 22
; passes: mergefunc
; expect: module

define internal i32 @first(i32 %x) unnamed_addr {
  %a = mul i32 %x, %x
  %r = add i32 %a, 1
  ret i32 %r
}

define internal i32 @second(i32 %x) unnamed_addr {
  %a = mul i32 %x, %x
  %r = add i32 %a, 1
  ret i32 %r
}

define internal i32 @with_a_flag(i32 %x) unnamed_addr {
  %a = mul nsw i32 %x, %x
  %r = add i32 %a, 1
  ret i32 %r
}

define i32 @caller(i32 %x) {
  %a = call i32 @first(i32 %x)
  %b = call i32 @second(i32 %a)
  %r = call i32 @with_a_flag(i32 %b)
  ret i32 %r
}
;> ; LLVM release 22
;> define internal i32 @first(i32 %x) unnamed_addr {
;>   %a = mul i32 %x, %x
;>   %r = add i32 %a, 1
;>   ret i32 %r
;> }
;> define internal i32 @with_a_flag(i32 %x) unnamed_addr {
;>   %a = mul nsw i32 %x, %x
;>   %r = add i32 %a, 1
;>   ret i32 %r
;> }
;> define i32 @caller(i32 %x) {
;>   %a = call i32 @first(i32 %x)
;>   %b = call i32 @first(i32 %a)
;>   %r = call i32 @with_a_flag(i32 %b)
;>   ret i32 %r
;> }
