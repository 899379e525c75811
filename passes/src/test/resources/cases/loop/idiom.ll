; LLVM release 22
; passes: loop-idiom
target triple = "x86_64-unknown-linux-gnu"

define void @clear(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i16, ptr %p, i64 %i
  store i16 0, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> entry:
;>   call void @llvm.memset.p0.i64(ptr align 2 %p, i8 0, i64 16, i1 false)
;>   br label %loop
;> loop:
;>   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
;>   %next = add nuw nsw i64 %i, 1
;>   %more = icmp ult i64 %next, 8
;>   br i1 %more, label %loop, label %out
;> out:
;>   ret void

define void @without_the_library(ptr %p) "no-builtins" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr inbounds i16, ptr %p, i64 %i
  store i16 0, ptr %q
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %out
out:
  ret void
}
;> unchanged
