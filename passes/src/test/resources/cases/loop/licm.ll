; LLVM release 22
; passes: licm
declare void @effect(i8)

define void @product_leaves(i8 %x, i8 %y) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %m = mul i8 %x, %y
  call void @effect(i8 %m)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> entry:
;>   %m = mul i8 %x, %y
;>   br label %loop
;> loop:
;>   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
;>   call void @effect(i8 %m)
;>   %next = add i8 %i, 1
;>   %more = icmp ult i8 %next, 9
;>   br i1 %more, label %loop, label %out
;> out:
;>   ret void

define void @division_may_not_be_reached(i8 %x, i8 %y) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @effect(i8 %i)
  %q = udiv i8 %x, %y
  call void @effect(i8 %q)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> unchanged

define void @sum_stays_in_a_register(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  %s = add i8 %v, %i
  store i8 %s, ptr %p
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> entry:
;>   %0 = load i8, ptr %p, align 1
;>   br label %loop
;> loop:
;>   %p1 = phi i8 [ %s, %loop ], [ %0, %entry ]
;>   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
;>   %s = add i8 %p1, %i
;>   %next = add i8 %i, 1
;>   %more = icmp ult i8 %next, 9
;>   br i1 %more, label %loop, label %out
;> out:
;>   store i8 %s, ptr %p, align 1
;>   ret void
