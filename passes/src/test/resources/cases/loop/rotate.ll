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
declare void @llvm.experimental.noalias.scope.decl(metadata)

define void @scope_goes_from_the_outer_loop_too(ptr %p, i1 %c, i8 %n) {
entry:
  br label %outer
outer:
  br label %test
test:
  %i = phi i8 [ 0, %outer ], [ %next, %body ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %more = icmp ult i8 %i, %n
  br i1 %more, label %body, label %after
body:
  call void @effect(i8 %i)
  %next = add i8 %i, 1
  br label %test
after:
  store i8 1, ptr %p, !noalias !0
  br i1 %c, label %outer, label %out
out:
  ret void
}
;> entry:
;>   br label %outer
;> outer:
;>   %more = icmp ult i8 0, %n
;>   br i1 %more, label %0, label %after
;> 0:
;>   br label %body
;> body:
;>   %i = phi i8 [ %next, %body ], [ 0, %0 ]
;>   call void @effect(i8 %i)
;>   %next = add i8 %i, 1
;>   %more1 = icmp ult i8 %next, %n
;>   br i1 %more1, label %body, label %1
;> 1:
;>   br label %after
;> after:
;>   store i8 1, ptr %p, align 1
;>   br i1 %c, label %outer, label %out
;> out:
;>   ret void
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
