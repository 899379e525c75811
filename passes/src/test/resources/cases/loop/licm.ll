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

define void @inner_loop_may_leave_first(ptr %p, i1 %c, i1 %d, i1 %e) mustprogress {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %write, label %latch
write:
  store i8 1, ptr %p
  br i1 %d, label %latch, label %again
latch:
  br i1 %e, label %inner, label %out
again:
  br i1 %d, label %outer, label %out
out:
  ret void
}
;> entry:
;>   br label %outer
;> outer:
;>   br label %inner
;> inner:
;>   br i1 %c, label %write, label %latch
;> write:
;>   store i8 1, ptr %p, align 1
;>   br i1 %d, label %latch, label %again
;> latch:
;>   br i1 %e, label %inner, label %0
;> 0:
;>   br label %out
;> again:
;>   br i1 %d, label %outer, label %1
;> 1:
;>   br label %out
;> out:
;>   ret void

define void @address_that_is_sure_to_be_used(ptr %p, i1 %c, i1 %d) {
entry:
  %bounded = getelementptr inbounds i8, ptr %p, i64 4
  %plain = getelementptr i8, ptr %p, i64 4
  br label %loop
loop:
  br i1 %c, label %some, label %all
some:
  store i8 1, ptr %bounded
  br label %all
all:
  store i8 2, ptr %plain
  br i1 %d, label %loop, label %out
out:
  ret void
}
;> entry:
;>   %bounded = getelementptr inbounds i8, ptr %p, i64 4
;>   %plain = getelementptr i8, ptr %p, i64 4
;>   br label %loop
;> loop:
;>   br i1 %c, label %some, label %all
;> some:
;>   br label %all
;> all:
;>   br i1 %d, label %loop, label %out
;> out:
;>   store i8 2, ptr %plain, align 1
;>   ret void
