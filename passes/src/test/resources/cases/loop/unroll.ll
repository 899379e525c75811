; LLVM release 22
; passes: loop-unroll,simplifycfg
target triple = "x86_64-unknown-linux-gnu"

define i8 @unknown_count(i8 noundef %n, i8 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %s = phi i8 [ 1, %entry ], [ %m, %loop ]
  %m = mul i8 %s, %x
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, %n
  br i1 %more, label %loop, label %out, !llvm.loop !0
out:
  ret i8 %m
}
;> entry:
;>   %0 = add i8 %n, -1
;>   %1 = add i8 %0, 1
;>   %2 = and i8 %1, 1
;>   %3 = and i8 %1, -2
;>   %4 = icmp ult i8 %0, 1
;>   %5 = icmp eq i8 %2, 0
;>   br i1 %4, label %loop3, label %loop
;> loop:
;>   %6 = phi i8 [ %7, %loop ], [ 0, %entry ]
;>   %i = phi i8 [ %next2, %loop ], [ 0, %entry ]
;>   %s = phi i8 [ %m1, %loop ], [ 1, %entry ]
;>   %m = mul i8 %s, %x
;>   %next = add i8 %i, 1
;>   %m1 = mul i8 %m, %x
;>   %next2 = add i8 %next, 1
;>   %7 = add i8 %6, 2
;>   %8 = icmp eq i8 %7, %3
;>   br i1 %8, label %9, label %loop, !llvm.loop !0
;> 9:
;>   br i1 %5, label %out, label %loop3
;> loop3:
;>   %s4 = phi i8 [ 1, %entry ], [ %m1, %9 ]
;>   %m5 = mul i8 %s4, %x
;>   br label %out
;> out:
;>   %10 = phi i8 [ %m5, %loop3 ], [ %m1, %9 ]
;>   ret i8 %10
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
