; What can be known of an object: its address, its size and its content.
target triple = "x86_64-unknown-linux-gnu"
@word = constant [5 x i8] c"loom\00"
@squares = constant [4 x i16] [i16 0, i16 1, i16 4, i16 9]
declare void @fill(ptr captures(none))
declare void @keep(ptr)
declare ptr @malloc(i64)
declare ptr @strdup(ptr)

define i1 @address_is_secret(ptr %p) {
  %a = alloca [4 x i8]
  call void @fill(ptr %a)
  %q = getelementptr i8, ptr %a, i64 2
  %r = icmp eq ptr %q, %p
  ret i1 %r
}
;>   %a = alloca [4 x i8], align 1
;>   call void @fill(ptr %a)
;>   ret i1 false

define i1 @address_got_out(ptr %slot) {
  %a = alloca [4 x i8]
  call void @keep(ptr %a)
  %p = load ptr, ptr %slot
  %r = icmp eq ptr %a, %p
  ret i1 %r
}
;> unchanged

define i1 @through_barrier(ptr %p) {
  %q = call ptr @llvm.launder.invariant.group.p0(ptr %p)
  %r = icmp eq ptr %q, null
  ret i1 %r
}
;>   %r = icmp eq ptr %p, null
;>   ret i1 %r

define i64 @size_at_run_time(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  %q = getelementptr i8, ptr %p, i64 3
  %r = call i64 @llvm.objectsize.i64.p0(ptr %q, i1 false, i1 true, i1 true)
  ret i64 %r
}
;>   %r = call i64 @llvm.usub.sat.i64(i64 %n, i64 3)
;>   ret i64 %r

define i64 @size_of_copy() {
  %p = call ptr @strdup(ptr @word)
  %r = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %r
}
;>   ret i64 5

define i8 @both_places_were_read(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %c = icmp ult i8 %a, %b
  %s = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %s
  ret i8 %r
}
;>   %a = load i8, ptr %p, align 1
;>   %b = load i8, ptr %q, align 1
;>   %r = call i8 @llvm.umin.i8(i8 %a, i8 %b)
;>   ret i8 %r

define i8 @one_place_was_written(ptr %p, ptr %q, ptr %other) {
  %a = load i8, ptr %p
  store i8 1, ptr %other
  %b = load i8, ptr %q
  %c = icmp ult i8 %a, %b
  %s = select i1 %c, ptr %p, ptr %q
  %r = load i8, ptr %s
  ret i8 %r
}
;> unchanged

define i1 @index_may_wrap(i64 %i) {
  %p = getelementptr [4 x i16], ptr @squares, i64 0, i64 %i
  %v = load i16, ptr %p
  %r = icmp eq i16 %v, 4
  ret i1 %r
}
;>   %1 = and i64 %i, 9223372036854775807
;>   %r = icmp eq i64 %1, 2
;>   ret i1 %r

define i1 @exchange(ptr %p, i8 %old, i8 %new) {
  %x = cmpxchg ptr %p, i8 %old, i8 %new seq_cst seq_cst
  %found = extractvalue {i8, i1} %x, 0
  %r = icmp eq i8 %found, %old
  ret i1 %r
}
;>   %x = cmpxchg ptr %p, i8 %old, i8 %new seq_cst seq_cst, align 1
;>   %r = extractvalue { i8, i1 } %x, 1
;>   ret i1 %r

define i64 @just_signed(i64 %p, i64 %salt) {
  %s = call i64 @llvm.ptrauth.sign(i64 %p, i32 2, i64 %salt)
  %r = call i64 @llvm.ptrauth.auth(i64 %s, i32 2, i64 %salt)
  ret i64 %r
}
;>   ret i64 %p

define void @scopes(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  call void @llvm.experimental.noalias.scope.decl(metadata !4)
  store i8 1, ptr %p, !alias.scope !2
  store i8 2, ptr %q, !noalias !2, !alias.scope !4
  ret void
}
;>   call void @llvm.experimental.noalias.scope.decl(metadata !0)
;>   store i8 1, ptr %p, align 1, !alias.scope !0
;>   store i8 2, ptr %q, align 1, !alias.scope !3, !noalias !0
;>   ret void
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!3 = distinct !{!3, !0}
!4 = !{!3}
@single = global [1 x i16] zeroinitializer

define i16 @only_element(i64 %i) {
  %p = getelementptr inbounds [1 x i16], ptr @single, i64 0, i64 %i
  %r = load i16, ptr %p
  ret i16 %r
}
;>   %r = load i16, ptr @single, align 2
;>   ret i16 %r

define ptr @rounded_step(ptr align 16 %p) {
  %q = getelementptr i8, ptr %p, i64 37
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %q, i64 -16)
  ret ptr %r
}
;>   %r = getelementptr i8, ptr %p, i64 32
;>   ret ptr %r

define i8 @found_either_way(ptr %p, i8 %old, i8 %new) {
  %x = cmpxchg ptr %p, i8 %old, i8 %new seq_cst seq_cst
  %found = extractvalue {i8, i1} %x, 0
  %ok = extractvalue {i8, i1} %x, 1
  %r = select i1 %ok, i8 %old, i8 %found
  ret i8 %r
}
;>   %x = cmpxchg ptr %p, i8 %old, i8 %new seq_cst seq_cst, align 1
;>   %found = extractvalue { i8, i1 } %x, 0
;>   ret i8 %found

define i1 @ordered_by_signed_step(ptr %p, i64 %i) {
  %q = getelementptr nusw i8, ptr %p, i64 %i
  %r = icmp ult ptr %q, %p
  ret i1 %r
}
;>   %r = icmp slt i64 %i, 0
;>   ret i1 %r

define i1 @two_signed_steps_may_overflow(ptr %p, i64 %i, i64 %j, ptr %out) {
  %a = getelementptr nusw i8, ptr %p, i64 %i
  store ptr %a, ptr %out
  %q = getelementptr nusw i16, ptr %a, i64 %j
  %r = icmp ult ptr %q, %p
  ret i1 %r
}
;> unchanged

define i64 @step_to_an_address(ptr %p, i64 %end) {
  %start = ptrtoint ptr %p to i64
  %size = sub i64 %end, %start
  %q = getelementptr i8, ptr %p, i64 %size
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}
;>   ret i64 %end
