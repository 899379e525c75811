; Folds that rest on known bits, ranges, dominating conditions and assumptions.

define i1 @dominated(i32 %x) {
entry:
  %small = icmp ult i32 %x, 10
  br i1 %small, label %then, label %else
then:
  %next = add i32 %x, 5
  %r = icmp slt i32 %next, 20
  ret i1 %r
else:
  %unknown = icmp slt i32 %x, 20
  ret i1 %unknown
}
;> entry:
;>   %small = icmp ult i32 %x, 10
;>   br i1 %small, label %then, label %else
;> then:
;>   ret i1 true
;> else:
;>   %unknown = icmp slt i32 %x, 20
;>   ret i1 %unknown

define i32 @case_value(i32 %x) {
entry:
  switch i32 %x, label %other [i32 6, label %six]
six:
  %r = and i32 %x, 3
  ret i32 %r
other:
  ret i32 0
}
;> entry:
;>   switch i32 %x, label %other [
;>     i32 6, label %six
;>   ]
;> six:
;>   ret i32 2
;> other:
;>   ret i32 0

define i32 @assumed_bits(i32 %x) {
  %low = and i32 %x, 7
  %aligned = icmp eq i32 %low, 0
  call void @llvm.assume(i1 %aligned)
  %r = and i32 %x, 3
  ret i32 %r
}
;>   %low = and i32 %x, 7
;>   %aligned = icmp eq i32 %low, 0
;>   call void @llvm.assume(i1 %aligned)
;>   ret i32 0

; The call may never return, and then the assumption says nothing.
define void @assumption_not_reached(i32 %x) {
  %r = and i32 %x, 256
  call void @use(i32 %r)
  %small = icmp ult i32 %x, 8
  call void @llvm.assume(i1 %small)
  ret void
}
;> unchanged

define i32 @even_counter(i1 %again) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  call void @use(i32 %next)
  br i1 %again, label %loop, label %done
done:
  %r = and i32 %i, 1
  ret i32 %r
}
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
;>   %next = add i32 %i, 2
;>   call void @use(i32 %next)
;>   br i1 %again, label %loop, label %done
;> done:
;>   ret i32 0

define i1 @implied_side(i32 %x, i32 %y) {
  %less = icmp ult i32 %x, %y
  %nonzero = icmp ne i32 %y, 0
  %r = and i1 %less, %nonzero
  ret i1 %r
}
;>   %less = icmp ult i32 %x, %y
;>   ret i1 %less

define i32 @implied_inner_select(i32 %x, i32 %a, i32 %b, i32 %c) {
  %tiny = icmp ult i32 %x, 4
  %small = icmp ult i32 %x, 9
  %inner = select i1 %small, i32 %a, i32 %b
  %r = select i1 %tiny, i32 %inner, i32 %c
  ret i32 %r
}
;>   %tiny = icmp ult i32 %x, 4
;>   %r = select i1 %tiny, i32 %a, i32 %c
;>   ret i32 %r

define i32 @minimum_known(i8 %x) {
  %wide = zext i8 %x to i32
  %r = call i32 @llvm.smin.i32(i32 %wide, i32 300)
  ret i32 %r
}
;>   %wide = zext i8 %x to i32
;>   ret i32 %wide

define i1 @one_value_passes(i32 range(i32 3, 9) %x) {
  %r = icmp ult i32 %x, 4
  ret i1 %r
}
;>   %r = icmp eq i32 %x, 3
;>   ret i1 %r

define i1 @like_signs(i32 range(i32 0, 9) %x, i32 range(i32 0, 99) %y) {
  %r = icmp slt i32 %x, %y
  ret i1 %r
}
;>   %r = icmp samesign ult i32 %x, %y
;>   ret i1 %r

define i32 @inferred_flags(i32 range(i32 0, 9) %x, i32 range(i32 -4, 4) %y) {
  %r = mul i32 %x, %y
  ret i32 %r
}
;>   %r = mul nsw i32 %x, %y
;>   ret i32 %r

define i1 @never_negative(float %x) {
  %e = call float @llvm.exp.f32(float %x)
  %r = fcmp olt float %e, 0.0
  ret i1 %r
}
;>   ret i1 false

define i1 @integers_are_not_nan(i32 %n) {
  %x = sitofp i32 %n to float
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  ret i1 %r
}
;>   ret i1 false

define i1 @class_test_as_compare(float %x) {
  %minus = fneg float %x
  %r = call i1 @llvm.is.fpclass.f32(float %minus, i32 4)
  ret i1 %r
}
;>   %r = fcmp oeq float %x, 0x7FF0000000000000
;>   ret i1 %r

define nofpclass(inf) float @excluded_arm(i1 %c, float %x) {
  %chosen = select i1 %c, float 0x7FF0000000000000, float %x
  %r = fneg float %chosen
  ret float %r
}
;>   %1 = fneg float %x
;>   ret float %1

declare void @use(i32)

define void @three_way_behind_its_branch(i32 %x, i32 %y) {
entry:
  %order = call i32 @llvm.scmp.i32.i32(i32 %x, i32 %y)
  %less = icmp slt i32 %x, %y
  br i1 %less, label %then, label %done
then:
  call void @use(i32 %order)
  br label %done
done:
  ret void
}
;> entry:
;>   %less = icmp slt i32 %x, %y
;>   br i1 %less, label %then, label %done
;> then:
;>   call void @use(i32 -1)
;>   br label %done
;> done:
;>   ret void

; A branch says nothing of the value's next turn in the loop.
define i1 @condition_of_last_turn(ptr %p) {
entry:
  br label %loop
loop:
  %x = load volatile i32, ptr %p
  %early = icmp ult i32 %x, 20
  store volatile i1 %early, ptr %p
  %small = icmp ult i32 %x, 10
  br i1 %small, label %loop, label %done
done:
  %late = icmp ugt i32 %x, 5
  ret i1 %late
}
;> entry:
;>   br label %loop
;> loop:
;>   %x = load volatile i32, ptr %p, align 4
;>   %early = icmp ult i32 %x, 20
;>   store volatile i1 %early, ptr %p, align 1
;>   %small = icmp ult i32 %x, 10
;>   br i1 %small, label %loop, label %done
;> done:
;>   ret i1 true
