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

define i1 @sum_that_did_not_overflow(i8 %x) {
  %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 200)
  %over = extractvalue { i8, i1 } %pair, 1
  br i1 %over, label %bad, label %good
good:
  %r = icmp ult i8 %x, 56
  ret i1 %r
bad:
  %s = icmp ugt i8 %x, 56
  ret i1 %s
}
;>   %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 -56)
;>   %over = extractvalue { i8, i1 } %pair, 1
;>   br i1 %over, label %bad, label %good
;> good:
;>   ret i1 true
;> bad:
;>   %s = icmp ugt i8 %x, 56
;>   ret i1 %s

define i8 @mask_in_an_arm(i8 noundef %x) {
  %m = and i8 %x, 15
  %c = icmp ult i8 %x, 16
  %r = select i1 %c, i8 %m, i8 99
  ret i8 %r
}
;>   %c = icmp ult i8 %x, 16
;>   %r = select i1 %c, i8 %x, i8 99
;>   ret i8 %r

define i8 @mask_in_an_arm_of_undef(i8 %x) {
  %m = and i8 %x, 15
  %c = icmp ult i8 %x, 16
  %r = select i1 %c, i8 %m, i8 99
  ret i8 %r
}
;> unchanged
