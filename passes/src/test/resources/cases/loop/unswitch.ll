; LLVM release 22
; passes: simple-loop-unswitch
declare void @effect(i8)

define void @exit_is_decided_before(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  br i1 %c, label %body, label %early
body:
  call void @effect(i8 %i)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %out
early:
  ret void
out:
  ret void
}
;> entry:
;>   br i1 %c, label %0, label %early
;> 0:
;>   br label %loop
;> loop:
;>   %i = phi i8 [ %next, %body ], [ 0, %0 ]
;>   br label %body
;> body:
;>   call void @effect(i8 %i)
;>   %next = add i8 %i, 1
;>   %more = icmp ult i8 %next, 9
;>   br i1 %more, label %loop, label %out
;> early:
;>   ret void
;> out:
;>   ret void
