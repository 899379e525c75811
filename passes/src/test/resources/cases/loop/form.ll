; LLVM release 22
; passes: loop-simplify,lcssa

define i8 @two_entries_and_a_shared_exit(i1 %c, i1 %d, i8 %n) {
entry:
  br i1 %c, label %other, label %loop
other:
  br i1 %d, label %loop, label %out
loop:
  %i = phi i8 [ 0, %entry ], [ 1, %other ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %out
out:
  %r = phi i8 [ 0, %other ], [ %next, %loop ]
  ret i8 %r
}
;> entry:
;>   br i1 %c, label %other, label %0
;> other:
;>   br i1 %d, label %0, label %out
;> 0:
;>   %1 = phi i8 [ 1, %other ], [ 0, %entry ]
;>   br label %loop
;> loop:
;>   %i = phi i8 [ %next, %loop ], [ %1, %0 ]
;>   %next = add i8 %i, 1
;>   %more = icmp ult i8 %next, %n
;>   br i1 %more, label %loop, label %2
;> 2:
;>   %3 = phi i8 [ %next, %loop ]
;>   br label %out
;> out:
;>   %r = phi i8 [ 0, %other ], [ %3, %2 ]
;>   ret i8 %r

define i8 @value_used_after(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %out
out:
  ret i8 %next
}
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
;>   %next = add i8 %i, 1
;>   %more = icmp ult i8 %next, %n
;>   br i1 %more, label %loop, label %out
;> out:
;>   %0 = phi i8 [ %next, %loop ]
;>   ret i8 %0
