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

declare void @fill(ptr captures(none) initializes((0, 4)), ptr captures(none))
declare i32 @memcmp(ptr captures(none), ptr captures(none), i64) memory(argmem: read) nounwind willreturn

define void @callee_initializes_only_the_first(ptr %other) {
  %pair = alloca [2 x i32]
  %second = getelementptr i32, ptr %pair, i64 1
  store i32 1, ptr %pair
  store i32 2, ptr %second
  call void @fill(ptr %pair, ptr %other)
  ret void
}
;>   %pair = alloca [2 x i32], align 4
;>   %second = getelementptr i32, ptr %pair, i64 1
;>   store i32 2, ptr %second, align 4
;>   call void @fill(ptr %pair, ptr %other)
;>   ret void

define void @callee_may_read_by_another_way() {
  %cell = alloca i32
  store i32 1, ptr %cell
  call void @fill(ptr %cell, ptr %cell)
  ret void
}
;> unchanged

define ptr @no_handler_knows_a_new_object() {
  %p = call noalias ptr @malloc(i64 4)
  store i32 1, ptr %p
  call void @pure()
  store i32 2, ptr %p
  ret ptr %p
}
;>   %p = call noalias ptr @malloc(i64 4)
;>   call void @pure()
;>   store i32 2, ptr %p, align 4
;>   ret ptr %p

define ptr @a_handler_may_know_a_published_object(ptr %slot) {
  %p = call noalias ptr @malloc(i64 4)
  store ptr %p, ptr %slot
  store i32 1, ptr %p
  call void @pure()
  store i32 2, ptr %p
  ret ptr %p
}
;> unchanged

define i32 @beyond_what_is_compared(ptr %text, i16 %head, i16 %tail) {
  %key = alloca [2 x i16]
  %end = getelementptr i16, ptr %key, i64 1
  store i16 %head, ptr %key
  store i16 %tail, ptr %end
  %r = call i32 @memcmp(ptr %text, ptr %key, i64 2)
  ret i32 %r
}
;>   %key = alloca [2 x i16], align 2
;>   store i16 %head, ptr %key, align 2
;>   %r = call i32 @memcmp(ptr %text, ptr %key, i64 2)
;>   ret i32 %r

define void @halves_join_the_whole(ptr %p) {
  %high = getelementptr i16, ptr %p, i64 1
  store i32 0, ptr %p
  store i16 1, ptr %p
  store i16 2, ptr %high
  ret void
}
;>   store i32 131073, ptr %p, align 4
;>   ret void
