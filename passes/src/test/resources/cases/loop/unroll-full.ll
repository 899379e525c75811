; LLVM release 22
; passes: loop-unroll-full,simplifycfg
declare void @effect(i8)

define void @three_times() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @effect(i8 %i)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> entry:
;>   call void @effect(i8 0)
;>   call void @effect(i8 1)
;>   call void @effect(i8 2)
;>   ret void
