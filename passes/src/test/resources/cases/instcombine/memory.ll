; LLVM release 22

@squares = constant [5 x i32] [i32 0, i32 1, i32 4, i32 9, i32 16], align 4

declare void @escape(ptr)
declare void @opaque()
declare noalias ptr @malloc(i64)
declare void @free(ptr)

define void @parts_share_the_alignment(ptr %p, { i32, i16, i16 } %v) {
  store { i32, i16, i16 } %v, ptr %p, align 8
  ret void
}
;>   %1 = extractvalue { i32, i16, i16 } %v, 0
;>   store i32 %1, ptr %p, align 8
;>   %2 = getelementptr inbounds { i32, i16, i16 }, ptr %p, i64 0, i32 1
;>   %3 = extractvalue { i32, i16, i16 } %v, 1
;>   store i16 %3, ptr %2, align 4
;>   %4 = getelementptr inbounds { i32, i16, i16 }, ptr %p, i64 0, i32 2
;>   %5 = extractvalue { i32, i16, i16 } %v, 2
;>   store i16 %5, ptr %4, align 2
;>   ret void

define void @unaligned_parts_stay_so(ptr %p, [2 x i64] %v) {
  store [2 x i64] %v, ptr %p, align 1
  ret void
}
;>   %1 = extractvalue [2 x i64] %v, 0
;>   store i64 %1, ptr %p, align 1
;>   %2 = getelementptr inbounds [2 x i64], ptr %p, i64 0, i64 1
;>   %3 = extractvalue [2 x i64] %v, 1
;>   store i64 %3, ptr %2, align 1
;>   ret void

define i32 @forwarded_past_a_neighbour(ptr %p, i32 %a) {
  store i32 %a, ptr %p, align 4
  %next = getelementptr i8, ptr %p, i64 4
  store i32 9, ptr %next, align 4
  %r = load i32, ptr %p, align 4
  ret i32 %r
}
;>   store i32 %a, ptr %p, align 4
;>   %next = getelementptr i8, ptr %p, i64 4
;>   store i32 9, ptr %next, align 4
;>   ret i32 %a

define i32 @overlap_stops_forwarding(ptr %p, i32 %a) {
  store i32 %a, ptr %p, align 4
  %inside = getelementptr i8, ptr %p, i64 3
  store i8 9, ptr %inside, align 1
  %r = load i32, ptr %p, align 4
  ret i32 %r
}
;> unchanged

define i32 @call_cannot_see_a_private_slot(i32 %a) {
  %slot = alloca i32, align 4
  store i32 %a, ptr %slot, align 4
  call void @opaque()
  %r = load i32, ptr %slot, align 4
  ret i32 %r
}
;>   call void @opaque()
;>   ret i32 %a

define i32 @call_may_change_an_escaped_slot(i32 %a) {
  %slot = alloca i32, align 4
  call void @escape(ptr %slot)
  store i32 %a, ptr %slot, align 4
  call void @opaque()
  %r = load i32, ptr %slot, align 4
  ret i32 %r
}
;> unchanged

define i32 @volatile_is_read_again(ptr %p) {
  store i32 1, ptr %p, align 4
  %r = load volatile i32, ptr %p, align 4
  ret i32 %r
}
;> unchanged

define void @overwritten_unless_seen(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @opaque()
  store i32 2, ptr %p, align 4
  store i32 3, ptr %p, align 4
  ret void
}
;>   store i32 1, ptr %p, align 4
;>   call void @opaque()
;>   store i32 3, ptr %p, align 4
;>   ret void

define i32 @copy_of_a_constant(i64 %i) {
  %copy = alloca [5 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @squares, i64 20, i1 false)
  %at = getelementptr inbounds i32, ptr %copy, i64 %i
  %r = load i32, ptr %at, align 4
  ret i32 %r
}
;>   %at = getelementptr inbounds i32, ptr @squares, i64 %i
;>   %r = load i32, ptr %at, align 4
;>   ret i32 %r

define i1 @table_test(i64 %i) {
  %at = getelementptr inbounds [5 x i32], ptr @squares, i64 0, i64 %i
  %square = load i32, ptr %at, align 4
  %r = icmp ugt i32 %square, 5
  ret i1 %r
}
;>   %1 = add i64 %i, -3
;>   %r = icmp ult i64 %1, 2
;>   ret i1 %r

define void @heap_object_never_read() {
  %block = call ptr @malloc(i64 8)
  store i64 1, ptr %block, align 8
  call void @free(ptr %block)
  ret void
}
;>   ret void

define void @fill_a_word(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 2 %p, i8 17, i64 4, i1 false)
  ret void
}
;>   store i32 286331153, ptr %p, align 2
;>   ret void

define void @stores_meet(i1 %c, ptr %p, i8 %a) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 %a, ptr %p, align 1
  br label %done
right:
  store i8 2, ptr %p, align 1
  br label %done
done:
  ret void
}
;> entry:
;>   br i1 %c, label %left, label %right
;> left:
;>   br label %done
;> right:
;>   br label %done
;> done:
;>   %0 = phi i8 [ 2, %right ], [ %a, %left ]
;>   store i8 %0, ptr %p, align 1
;>   ret void

define i16 @one_member(ptr %p) {
  %whole = load { i32, i16, i16 }, ptr %p, align 4
  %r = extractvalue { i32, i16, i16 } %whole, 2
  ret i16 %r
}
;>   %1 = getelementptr inbounds { i32, i16, i16 }, ptr %p, i64 0, i32 2
;>   %r = load i16, ptr %1, align 2
;>   ret i16 %r
