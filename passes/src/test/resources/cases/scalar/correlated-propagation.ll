; LLVM release 22
; passes: correlated-propagation

define i1 @implied_by_a_range(i32 %x) {
  %c = icmp ult i32 %x, 10
  br i1 %c, label %small, label %large
small:
  %y = add i32 %x, 5
  %r = icmp ult i32 %y, 20
  ret i1 %r
large:
  %s = icmp ult i32 %x, 20
  ret i1 %s
}
;>   %c = icmp ult i32 %x, 10
;>   br i1 %c, label %small, label %large
;> small:
;>   ret i1 true
;> large:
;>   %s = icmp ult i32 %x, 20
;>   ret i1 %s

define i32 @signed_division_of_a_positive(i32 %x) {
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %a, label %b
a:
  %r = sdiv i32 %x, 7
  ret i32 %r
b:
  ret i32 0
}
;>   %c = icmp sgt i32 %x, 0
;>   br i1 %c, label %a, label %b
;> a:
;>   %1 = udiv i32 %x, 7
;>   ret i32 %1
;> b:
;>   ret i32 0
