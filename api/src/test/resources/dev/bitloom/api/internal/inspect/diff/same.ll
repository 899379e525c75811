; --- names and numbers of locals
define i32 @f(i32 %x) {
start:
  br label %loop
loop:
  %i = phi i32 [ %x, %start ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
}
@target = global ptr blockaddress(@f, %loop)
; versus
@target = global ptr blockaddress(@f, %2)
define i32 @f(i32 %0) {
  br label %2
2:
  %3 = phi i32 [ %0, %1 ], [ %4, %2 ]
  %4 = add i32 %3, 1
  br label %2
}
; --- order of functions, attribute groups, numbered types and metadata
%0 = type { i8 }
%1 = type { i16 }
declare void @f(%0) cold
declare void @g(%1) nounwind
@v = global i8 0, !one !0, !two !1
!0 = distinct !{!0, !"a"}
!1 = !{!"b"}
; versus
%0 = type { i16 }
%1 = type { i8 }
declare void @g(%0) nounwind
declare void @f(%1) cold
@v = global i8 0, !two !0, !one !1
!0 = !{!"b"}
!1 = distinct !{!1, !"a"}
