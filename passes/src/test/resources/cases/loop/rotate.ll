; LLVM release 22
; passes: loop-rotate
declare void @effect(i8)

define void @test_moves_to_the_end(i8 %n) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %out
body:
  call void @effect(i8 %i)
  %next = add i8 %i, 1
  br label %test
out:
  ret void
}
;> entry:
;>   %more = icmp ult i8 0, %n
;>   br i1 %more, label %0, label %out
;> 0:
;>   br label %body
;> body:
;>   %i = phi i8 [ %next, %body ], [ 0, %0 ]
;>   call void @effect(i8 %i)
;>   %next = add i8 %i, 1
;>   %more1 = icmp ult i8 %next, %n
;>   br i1 %more1, label %body, label %1
;> 1:
;>   br label %out
;> out:
;>   ret void
