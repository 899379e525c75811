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

define i8 @bounds_from_a_shifted_test(i16 %x) {
  %page = ashr i16 %x, 4
  %low = icmp slt i16 %page, -2
  br i1 %low, label %below, label %rest
below:
  %sure = icmp slt i16 %x, -32
  %open = icmp slt i16 %x, -33
  %r = select i1 %open, i1 %sure, i1 false
  %z = zext i1 %r to i8
  ret i8 %z
rest:
  ret i8 2
}
;>   %page = ashr i16 %x, 4
;>   %low = icmp slt i16 %page, -2
;>   br i1 %low, label %below, label %rest
;> below:
;>   %open = icmp slt i16 %x, -33
;>   %r = select i1 %open, i1 true, i1 false
;>   %z = zext i1 %r to i8
;>   ret i8 %z
;> rest:
;>   ret i8 2

define i1 @at_least_its_remainder(i32 %x, i32 %n) {
  %rest = urem i32 %x, %n
  %large = icmp ugt i32 %rest, 9
  br i1 %large, label %yes, label %no
yes:
  %r = icmp ugt i32 %x, 9
  ret i1 %r
no:
  %s = icmp ugt i32 %x, 9
  ret i1 %s
}
;>   %rest = urem i32 %x, %n
;>   %large = icmp ugt i32 %rest, 9
;>   br i1 %large, label %yes, label %no
;> yes:
;>   ret i1 true
;> no:
;>   %s = icmp ugt i32 %x, 9
;>   ret i1 %s

define i1 @at_least_the_lowest_bit_of_a_mask(i32 %x) {
  %bits = and i32 %x, 24
  %none = icmp eq i32 %bits, 0
  br i1 %none, label %no, label %yes
yes:
  %sure = icmp ugt i32 %x, 7
  %open = icmp ugt i32 %x, 8
  %r = xor i1 %sure, %open
  ret i1 %r
no:
  ret i1 false
}
;>   %bits = and i32 %x, 24
;>   %none = icmp eq i32 %bits, 0
;>   br i1 %none, label %no, label %yes
;> yes:
;>   %open = icmp ugt i32 %x, 8
;>   %r = xor i1 true, %open
;>   ret i1 %r
;> no:
;>   ret i1 false

define i32 @remainder_of_a_smaller_magnitude(i32 range(i32 -7, 8) %x, i32 range(i32 8, 100) %y, i32 range(i32 7, 100) %z) {
  %whole = srem i32 %x, %y
  %part = srem i32 %x, %z
  %r = xor i32 %whole, %part
  ret i32 %r
}
;>   %part = srem i32 %x, %z
;>   %r = xor i32 %x, %part
;>   ret i32 %r

define i1 @range_of_a_checked_sum(i8 range(i8 0, 50) %x, i8 range(i8 0, 50) %y) {
  %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 %y)
  %sum = extractvalue { i8, i1 } %pair, 0
  %r = icmp ult i8 %sum, 99
  ret i1 %r
}
;>   ret i1 true

define i32 @select_decided_by_another_test(i32 %x, i32 %a, i32 %b) {
  %small = icmp ult i32 %x, 100
  %pick = select i1 %small, i32 %a, i32 %b
  %tiny = icmp ult i32 %x, 10
  br i1 %tiny, label %yes, label %no
yes:
  ret i32 %pick
no:
  ret i32 %pick
}
;>   %small = icmp ult i32 %x, 100
;>   %pick = select i1 %small, i32 %a, i32 %b
;>   %tiny = icmp ult i32 %x, 10
;>   br i1 %tiny, label %yes, label %no
;> yes:
;>   ret i32 %a
;> no:
;>   ret i32 %pick

define i1 @minimum_on_each_edge(i1 %c, i32 %x, i32 %y) {
entry:
  %m = call i32 @llvm.umin.i32(i32 %x, i32 5)
  br i1 %c, label %side, label %join
side:
  %n = call i32 @llvm.umax.i32(i32 %y, i32 7)
  br label %join
join:
  %v = phi i32 [ %m, %entry ], [ %n, %side ]
  %r = icmp eq i32 %v, 6
  ret i1 %r
}
;> entry:
;>   br i1 %c, label %side, label %join
;> side:
;>   br label %join
;> join:
;>   ret i1 false
