; passes: inline
declare void @use(ptr)
declare void @risky()
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)
@kind = external global ptr

define internal i32 @magnitude(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %keep
flip:
  %y = sub i32 0, %x
  ret i32 %y
keep:
  ret i32 %x
}
;> removed

define i32 @two_returns_and_a_late_alloca(i32 %x) {
  %r = call i32 @magnitude(i32 %x)
  %late = alloca i32
  call void @use(ptr %late)
  ret i32 %r
}
;>   %late = alloca i32, align 4
;>   %negative = icmp slt i32 %x, 0
;>   br i1 %negative, label %flip, label %keep
;> flip:
;>   %y = sub i32 0, %x
;>   br label %1
;> keep:
;>   br label %1
;> 1:
;>   %r = phi i32 [ %y, %flip ], [ %x, %keep ]
;>   call void @use(ptr %late)
;>   ret i32 %r

define internal void @by_value(ptr byval(i64) align 16 %p, ptr %other) {
  %local = alloca i32
  store i64 1, ptr %p
  call void @use(ptr %local)
  tail call void @use(ptr %other)
  ret void
}
;> removed

define void @copies_its_argument() {
  %mine = alloca i64
  call void @by_value(ptr byval(i64) align 16 %mine, ptr %mine)
  ret void
}
;>   %local = alloca i32, align 4
;>   %p = alloca i64, align 16
;>   %mine = alloca i64, align 8
;>   call void @llvm.lifetime.start.p0(ptr %p)
;>   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %mine, i64 8, i1 false)
;>   call void @llvm.lifetime.start.p0(ptr %local)
;>   store i64 1, ptr %p, align 4
;>   call void @use(ptr %local)
;>   call void @use(ptr %mine)
;>   call void @llvm.lifetime.end.p0(ptr %local)
;>   call void @llvm.lifetime.end.p0(ptr %p)
;>   ret void

define internal void @cleans_up() personality ptr @personality {
entry:
  call void @risky()
  invoke void @risky() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %thrown = landingpad { ptr, i32 } cleanup
  call void @use(ptr null) nounwind
  resume { ptr, i32 } %thrown
}
;> removed

define i32 @catches() personality ptr @personality {
entry:
  invoke void @risky() to label %next unwind label %catch
next:
  invoke void @cleans_up() to label %done unwind label %catch
done:
  ret i32 0
catch:
  %where = phi i32 [ 1, %entry ], [ 2, %next ]
  %caught = landingpad { ptr, i32 } catch ptr @kind
  ret i32 %where
}
;> entry:
;>   invoke void @risky()
;>           to label %next unwind label %catch
;> next:
;>   invoke void @risky()
;>           to label %0 unwind label %catch
;> 0:
;>   invoke void @risky()
;>           to label %done unwind label %cleanup
;> done:
;>   br label %done1
;> cleanup:
;>   %thrown = landingpad { ptr, i32 }
;>           cleanup
;>           catch ptr @kind
;>   call void @use(ptr null) #4
;>   br label %1
;> done1:
;>   ret i32 0
;> catch:
;>   %where = phi i32 [ 1, %entry ], [ 2, %next ]
;>   %caught = landingpad { ptr, i32 }
;>           catch ptr @kind
;>   br label %1
;> 1:
;>   %2 = phi { ptr, i32 } [ %caught, %catch ], [ %thrown, %cleanup ]
;>   %3 = phi i32 [ %where, %catch ], [ 2, %cleanup ]
;>   ret i32 %3

define weak void @replaceable() {
  ret void
}
;> unchanged

define void @recursive() {
  call void @recursive()
  ret void
}
;> unchanged

define void @jumps_back(ptr %p) {
  %r = call i32 @setjmp(ptr %p)
  ret void
}
;> unchanged

define void @other_target() "target-features"="+avx" {
  ret void
}
;> unchanged

define void @refuses(ptr %p) {
  call void @replaceable()
  call void @recursive()
  call void @jumps_back(ptr %p)
  call void @other_target()
  ret void
}
;> unchanged
