; LLVM release 22
; passes: tailcallelim
declare void @use(ptr)

define i8 @factorial(i8 %n) {
  %c = icmp ult i8 %n, 2
  br i1 %c, label %base, label %step
base:
  ret i8 1
step:
  %m = lshr i8 %n, 1
  %f = call i8 @factorial(i8 %m)
  %r = mul i8 %f, %n
  ret i8 %r
}
;>   br label %1
;> 1:
;>   %2 = phi i8 [ 1, %0 ], [ %r, %step ]
;>   %3 = phi i8 [ %n, %0 ], [ %m, %step ]
;>   %c = icmp ult i8 %3, 2
;>   br i1 %c, label %base, label %step
;> base:
;>   %4 = mul i8 %2, 1
;>   ret i8 %4
;> step:
;>   %m = lshr i8 %3, 1
;>   %r = mul i8 %2, %3
;>   br label %1

define void @frame_is_still_in_use() {
  %a = alloca i8
  call void @use(ptr %a)
  ret void
}
;> unchanged
