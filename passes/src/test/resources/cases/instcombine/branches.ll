; LLVM release 22
declare void @effect()

define i8 @false_is_assumed(i1 %c) {
  br i1 %c, label %never, label %out
never:
  call void @llvm.assume(i1 false)
  ret i8 1
out:
  ret i8 2
}
;>   br i1 %c, label %never, label %out
;> never:
;>   store i1 true, ptr poison, align 1
;>   ret i8 1
;> out:
;>   ret i8 2

define i8 @assumed_twice(i8 %x) {
  %c = icmp ult i8 %x, 9
  call void @llvm.assume(i1 %c)
  call void @llvm.assume(i1 %c)
  ret i8 %x
}
;>   %c = icmp ult i8 %x, 9
;>   call void @llvm.assume(i1 %c)
;>   ret i8 %x

define void @store_before_unreachable(i1 %c, ptr %p) {
  br i1 %c, label %never, label %out
never:
  store i8 1, ptr %p
  unreachable
out:
  ret void
}
;>   br i1 %c, label %never, label %out
;> never:
;>   unreachable
;> out:
;>   ret void

define i8 @branch_on_not(i1 %c) {
  %n = xor i1 %c, true
  br i1 %n, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}
;>   br i1 %c, label %b, label %a
;> a:
;>   ret i8 1
;> b:
;>   ret i8 2

define void @both_ways_alike(i1 %c) {
  br i1 %c, label %a, label %a
a:
  ret void
}
;>   br i1 false, label %a, label %a
;> a:
;>   ret void

define i8 @call_of_null(i1 %c) {
  br i1 %c, label %never, label %out
never:
  %r = call i8 null()
  ret i8 %r
out:
  ret i8 2
}
;>   br i1 %c, label %never, label %out
;> never:
;>   store i1 true, ptr poison, align 1
;>   ret i8 poison
;> out:
;>   ret i8 2

define i8 @asked_twice(i1 %c) {
  br i1 %c, label %again, label %b
again:
  call void @effect()
  br i1 %c, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}
;>   br i1 %c, label %again, label %b
;> again:
;>   call void @effect()
;>   br i1 true, label %a, label %b
;> a:
;>   ret i8 1
;> b:
;>   ret i8 2

define i8 @difference_of_equals(i8 %x, i8 %y) {
  %c = icmp eq i8 %x, %y
  br i1 %c, label %a, label %b
a:
  %r = sub i8 %x, %y
  ret i8 %r
b:
  ret i8 2
}
;>   %c = icmp eq i8 %x, %y
;>   br i1 %c, label %a, label %b
;> a:
;>   ret i8 0
;> b:
;>   ret i8 2

define i8 @select_after_branch(i1 %c, i8 %x, i8 %y) {
  br i1 %c, label %a, label %b
a:
  %r = select i1 %c, i8 %x, i8 %y
  ret i8 %r
b:
  ret i8 2
}
;>   br i1 %c, label %a, label %b
;> a:
;>   ret i8 %x
;> b:
;>   ret i8 2

define float @poison_argument(float %x) {
  %r = call float @llvm.fma.f32(float %x, float poison, float %x)
  ret float %r
}
;>   ret float poison

define i8 @poison_shifted(i8 %x, i8 %y) {
  %r = call i8 @llvm.sshl.sat.i8(i8 poison, i8 %y)
  ret i8 %r
}
;>   ret i8 poison

define i8 @twin_phis(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %a, label %join
a:
  call void @effect()
  br label %join
join:
  %p = phi i8 [ %x, %entry ], [ %y, %a ]
  %q = phi i8 [ %x, %entry ], [ %y, %a ]
  %r = mul i8 %p, %q
  ret i8 %r
}
;> entry:
;>   br i1 %c, label %a, label %join
;> a:
;>   call void @effect()
;>   br label %join
;> join:
;>   %p = phi i8 [ %x, %entry ], [ %y, %a ]
;>   %r = mul i8 %p, %p
;>   ret i8 %r

define i1 @phi_is_the_opposite(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %join
b:
  br label %join
join:
  %r = phi i1 [ false, %a ], [ true, %b ]
  ret i1 %r
}
;>   br i1 %c, label %a, label %b
;> a:
;>   br label %join
;> b:
;>   br label %join
;> join:
;>   %r = xor i1 %c, true
;>   ret i1 %r

define i1 @and_given_equality(i8 %x, i8 %y) {
  %e = icmp eq i8 %x, %y
  %d = sub i8 %x, %y
  %c = icmp ult i8 %d, 5
  %r = and i1 %e, %c
  ret i1 %r
}
;>   %e = icmp eq i8 %x, %y
;>   ret i1 %e

define i8 @arm_asks_again(i1 %c, i8 %x, i8 %y, i8 %z) {
  %s = select i1 %c, i8 %x, i8 %y
  %m = mul i8 %s, %z
  %r = select i1 %c, i8 %m, i8 7
  ret i8 %r
}
;>   %m = mul i8 %x, %z
;>   %r = select i1 %c, i8 %m, i8 7
;>   ret i8 %r
