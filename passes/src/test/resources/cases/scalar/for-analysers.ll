; LLVM release 22
; passes: scalarizer<load-store>,lower-atomic,lower-invoke,lower-switch,mergereturn,break-crit-edges,instnamer
declare void @effect() nounwind
declare i32 @personality(...)

define void @squares(ptr %p) {
  %v = load <2 x i16>, ptr %p
  %m = mul nsw <2 x i16> %v, %v
  %s = shufflevector <2 x i16> %m, <2 x i16> %v, <2 x i32> <i32 3, i32 0>
  store <2 x i16> %s, ptr %p
  ret void
}
;> bb:
;>   %i = load i16, ptr %p, align 4
;>   %i1 = getelementptr i16, ptr %p, i32 1
;>   %i2 = load i16, ptr %i1, align 2
;>   %i3 = mul nsw i16 %i, %i
;>   store i16 %i2, ptr %p, align 4
;>   %i4 = getelementptr i16, ptr %p, i32 1
;>   store i16 %i3, ptr %i4, align 2
;>   ret void

define <2 x i8> @vector_round_a_loop(<2 x i8> %v) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %s = phi <2 x i8> [ %v, %entry ], [ %t, %loop ]
  %t = add <2 x i8> %s, <i8 1, i8 2>
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 3
  br i1 %more, label %loop, label %out
out:
  ret <2 x i8> %t
}
;> entry:
;>   %i = extractelement <2 x i8> %v, i64 0
;>   %i1 = extractelement <2 x i8> %v, i64 1
;>   br label %loop
;> loop:
;>   %i2 = phi i8 [ 0, %entry ], [ %next, %bb ]
;>   %i3 = phi i8 [ %i, %entry ], [ %i5, %bb ]
;>   %i4 = phi i8 [ %i1, %entry ], [ %i6, %bb ]
;>   %i5 = add i8 %i3, 1
;>   %i6 = add i8 %i4, 2
;>   %i7 = insertelement <2 x i8> poison, i8 %i5, i64 0
;>   %i8 = insertelement <2 x i8> %i7, i8 %i6, i64 1
;>   %next = add i8 %i2, 1
;>   %more = icmp ult i8 %next, 3
;>   br i1 %more, label %bb, label %out
;> bb:
;>   br label %loop
;> out:
;>   ret <2 x i8> %i8

define i8 @updates(ptr %p, i8 noundef %x) {
  %a = atomicrmw udec_wrap ptr %p, i8 %x seq_cst
  %b = atomicrmw nand ptr %p, i8 %a monotonic
  ret i8 %b
}
;> bb:
;>   %i = load i8, ptr %p, align 1
;>   %i1 = sub i8 %i, 1
;>   %i2 = icmp ult i8 %i1, %x
;>   %i3 = select i1 %i2, i8 %i1, i8 %x
;>   store i8 %i3, ptr %p, align 1
;>   %i4 = load i8, ptr %p, align 1
;>   %i5 = and i8 %i4, %i
;>   %i6 = xor i8 %i5, -1
;>   store i8 %i6, ptr %p, align 1
;>   ret i8 %i4

define i8 @three_cases(i8 %x) {
entry:
  switch i8 %x, label %out [ i8 -3, label %a  i8 1, label %out  i8 9, label %a ]
a:
  %p = phi i8 [ 5, %entry ], [ 5, %entry ]
  ret i8 %p
out:
  ret i8 %x
}
;> entry:
;>   br label %bb13
;> bb:
;>   %i = icmp eq i8 %x, -3
;>   br i1 %i, label %bb2, label %bb1
;> bb1:
;>   br label %out
;> bb2:
;>   br label %a
;> bb3:
;>   %i4 = icmp eq i8 %x, 9
;>   br i1 %i4, label %bb6, label %bb5
;> bb5:
;>   br label %out
;> bb6:
;>   br label %a
;> bb7:
;>   %i8 = icmp ult i8 %x, -3
;>   br i1 %i8, label %bb3, label %bb
;> bb9:
;>   %i10 = icmp eq i8 %x, 1
;>   br i1 %i10, label %bb12, label %bb11
;> bb11:
;>   br label %out
;> bb12:
;>   br label %out
;> bb13:
;>   %i14 = icmp ult i8 %x, 9
;>   br i1 %i14, label %bb9, label %bb7
;> a:
;>   %p = phi i8 [ 5, %bb6 ], [ 5, %bb2 ]
;>   br label %bb15
;> out:
;>   br label %bb15
;> bb15:
;>   %i16 = phi i8 [ %p, %a ], [ %x, %out ]
;>   ret i8 %i16

define void @no_handler() personality ptr @personality {
  invoke void @effect() to label %ok unwind label %pad
ok:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
;> bb:
;>   call void @effect()
;>   br label %ok
;> ok:
;>   ret void
