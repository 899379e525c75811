; LLVM release 22
; passes: indvars,loop-deletion
target datalayout = "e-n8:16:32:64"

define i8 @last_value_by_formula(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %s = phi i8 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i8 %s, 3
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %out
out:
  ret i8 %sum
}
;> entry:
;>   %0 = mul i8 %n, 3
;>   br label %out
;> out:
;>   ret i8 %0

define void @index_is_widened(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %w = sext i32 %i to i64
  %q = getelementptr inbounds i8, ptr %p, i64 %w
  store i8 1, ptr %q
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i64 [ 0, %entry ], [ %1, %loop ]
;>   %0 = trunc nsw i64 %i to i32
;>   %q = getelementptr inbounds i8, ptr %p, i64 %i
;>   store i8 1, ptr %q, align 1
;>   %1 = add nuw nsw i64 %i, 1
;>   %2 = trunc nsw i64 %1 to i32
;>   %3 = icmp ne i64 %1, 4
;>   br i1 %3, label %loop, label %out
;> out:
;>   ret void

define void @may_never_end(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> unchanged

define i8 @step_may_be_poison(i8 %n, i8 %a) {
entry:
  %step = mul nsw i8 %a, %a
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %x = phi i8 [ 7, %entry ], [ %sum, %body ]
  %more = icmp ne i8 %i, %n
  br i1 %more, label %body, label %out
body:
  %sum = add i8 %x, %step
  %next = add i8 %i, 1
  br label %test
out:
  ret i8 %x
}
;> unchanged

define i8 @remainder_that_starts_at_its_limit(i8 %n, ptr %p) {
entry:
  %done = call i8 @llvm.smax.i8(i8 %n, i8 0)
  br label %head
head:
  %i = phi i8 [ %done, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %exit
body:
  store i8 %i, ptr %p
  %next = load i8, ptr %p
  br label %head
exit:
  ret i8 %i
}
;> entry:
;>   %done = call i8 @llvm.smax.i8(i8 %n, i8 0)
;>   br label %head
;> head:
;>   %i = phi i8 [ %done, %entry ]
;>   %more = icmp slt i8 %i, %n
;>   br i1 %more, label %body, label %exit
;> body:
;>   store i8 %i, ptr %p, align 1
;>   %next = load i8, ptr %p, align 1
;>   br label %0
;> 0:
;>   unreachable
;> exit:
;>   ret i8 %i
