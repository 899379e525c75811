; LLVM release 22
; passes: dse
declare void @effect()
declare void @pure() memory(none)

define void @overwritten_after_a_diamond(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %join
a:
  br label %join
join:
  store i32 2, ptr %p
  ret void
}
;>   br i1 %c, label %a, label %join
;> a:
;>   br label %join
;> join:
;>   store i32 2, ptr %p, align 4
;>   ret void

define void @seen_if_the_call_throws(ptr %p) {
  store i32 1, ptr %p
  call void @pure()
  store i32 2, ptr %p
  ret void
}
;> unchanged

define void @overwritten_on_one_path_only(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %join
a:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}
;> unchanged

define void @local_that_is_never_read() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @effect()
  ret void
}
;>   call void @effect()
;>   ret void

define void @volatile_stays(ptr %p) {
  store volatile i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}
;> unchanged

define void @constant_over_a_constant(ptr %p) {
  store i32 16909060, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store i8 9, ptr %q
  ret void
}
;>   store i32 16910596, ptr %p, align 4
;>   ret void

define i8 @read_between_two_constants(ptr %p) {
  store i32 16909060, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %q
  store i8 9, ptr %q
  ret i8 %r
}
;> unchanged

define i8 @filled_twice(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 3, i64 16, i1 false)
  %x = load i8, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 3, i64 8, i1 false)
  ret i8 %x
}
;>   call void @llvm.memset.p0.i64(ptr %p, i8 3, i64 16, i1 false)
;>   %x = load i8, ptr %p, align 1
;>   ret i8 %x
declare ptr @malloc(i64)

define ptr @allocated_and_cleared(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret ptr %p
}
;>   %1 = call ptr @calloc(i64 1, i64 %n)
;>   ret ptr %1
declare void @jump() noreturn nounwind
declare i32 @by_value(ptr byval(i32)) memory(none) nounwind willreturn

define void @seen_after_a_long_jump(ptr noalias %p) {
  store i32 1, ptr %p
  call void @jump()
  unreachable
}
;> unchanged

define i32 @read_by_the_copy() {
  %a = alloca i32
  store i32 1, ptr %a
  %r = call i32 @by_value(ptr byval(i32) %a)
  ret i32 %r
}
;> unchanged
