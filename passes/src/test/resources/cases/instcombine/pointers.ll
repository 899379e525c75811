; LLVM release 22
@one = constant i32 1
@two = constant i32 2
@row = global [8 x i32] zeroinitializer
@other = global [8 x i32] zeroinitializer
declare void @use(ptr)
declare void @needs(ptr nonnull noundef)
declare ptr @same(ptr returned)
declare void @free(ptr) allockind("free") "alloc-family"="malloc"

define i32 @load_skips_null_arm(i1 %c, ptr %p) {
  %s = select i1 %c, ptr null, ptr %p
  %r = load i32, ptr %s
  ret i32 %r
}
;>   %r = load i32, ptr %p, align 4
;>   ret i32 %r

define float @load_as_its_cast(ptr %p) {
  %v = load i32, ptr %p
  %r = bitcast i32 %v to float
  ret float %r
}
;>   %r = load float, ptr %p, align 4
;>   ret float %r

define i32 @load_from_two_constants(i1 %c) {
  %s = select i1 %c, ptr @one, ptr @two
  %r = load i32, ptr %s
  ret i32 %r
}
;>   %r = select i1 %c, i32 1, i32 2
;>   ret i32 %r

define ptr addrspace(2) @two_changes_of_space(ptr %p) {
  %a = addrspacecast ptr %p to ptr addrspace(1)
  %r = addrspacecast ptr addrspace(1) %a to ptr addrspace(2)
  ret ptr addrspace(2) %r
}
;>   %r = addrspacecast ptr %p to ptr addrspace(2)
;>   ret ptr addrspace(2) %r

define ptr @mask_of_all_bits(ptr %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -1)
  ret ptr %r
}
;>   ret ptr %p

define ptr @two_masks(ptr %p, i64 %m, i64 %n) {
  %a = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %m)
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 %n)
  ret ptr %r
}
;>   %1 = and i64 %m, %n
;>   %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %1)
;>   ret ptr %r

define i64 @address_of_step_from_integer(i64 %a, i64 %i) {
  %p = inttoptr i64 %a to ptr
  %q = getelementptr i32, ptr %p, i64 %i
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}
;>   %1 = shl i64 %i, 2
;>   %r = add i64 %a, %1
;>   ret i64 %r

define i64 @integer_there_and_back(i64 %a) {
  %p = inttoptr i64 %a to ptr
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
;>   ret i64 %a

define i64 @address_of_masked(ptr %p, i64 %m) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %m)
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}
;>   %1 = ptrtoint ptr %p to i64
;>   %r = and i64 %1, %m
;>   ret i64 %r

define void @argument_skips_null_arm(i1 %c, ptr %p) {
  %s = select i1 %c, ptr %p, ptr null
  call void @needs(ptr %s)
  ret void
}
;>   call void @needs(ptr %p)
;>   ret void

define nonnull ptr @result_skips_null_arm(i1 %c, ptr %p) {
  %s = select i1 %c, ptr %p, ptr null
  ret ptr %s
}
;>   ret ptr %p

define ptr @returned_argument(ptr %p) {
  %r = call ptr @same(ptr %p)
  ret ptr %r
}
;>   %r = call ptr @same(ptr %p)
;>   ret ptr %p

define i1 @two_constant_offsets(ptr %p) {
  %a = getelementptr inbounds i8, ptr %p, i64 3
  %b = getelementptr inbounds i8, ptr %p, i64 5
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
;>   ret i1 true

define i1 @local_is_no_global() {
  %a = alloca i32
  call void @use(ptr %a)
  %r = icmp eq ptr %a, @row
  ret i1 %r
}
;>   %a = alloca i32, align 4
;>   call void @use(ptr %a)
;>   ret i1 false

define i1 @equal_steps(ptr %p, ptr %q, i64 %i) {
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %q, i64 %i
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
;>   %r = icmp eq ptr %p, %q
;>   ret i1 %r

define i1 @constant_goes_last(ptr %p) {
  %r = icmp ult ptr @row, %p
  ret i1 %r
}
;>   %r = icmp ugt ptr %p, @row
;>   ret i1 %r

define i1 @never_null(ptr nonnull %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}
;>   ret i1 false

define i1 @same_pointer(ptr %p) {
  %r = icmp ule ptr %p, %p
  ret i1 %r
}
;>   ret i1 true

define i1 @step_is_null_as_its_base(ptr %p, i64 %i) {
  %q = getelementptr inbounds i32, ptr %p, i64 %i
  %r = icmp eq ptr %q, null
  ret i1 %r
}
;>   %r = icmp eq ptr %p, null
;>   ret i1 %r

define i1 @addresses_compare_as_pointers(ptr %p, ptr %q) {
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  %r = icmp ult i64 %a, %b
  ret i1 %r
}
;>   %r = icmp ult ptr %p, %q
;>   ret i1 %r

define void @lifetime_that_ends_at_once() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @use(ptr %a)
  ret void
}
;>   %a = alloca i32, align 4
;>   call void @llvm.lifetime.start.p0(ptr %a)
;>   call void @use(ptr %a)
;>   ret void

define ptr @two_barriers(ptr %p) {
  %a = call ptr @llvm.launder.invariant.group.p0(ptr %p)
  %r = call ptr @llvm.strip.invariant.group.p0(ptr %a)
  ret ptr %r
}
;>   %r = call ptr @llvm.strip.invariant.group.p0(ptr %p)
;>   ret ptr %r

define <2 x i8> @masked_load_of_all(ptr %p, <2 x i8> %else) {
  %r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 1 %p, <2 x i1> splat (i1 true), <2 x i8> %else)
  ret <2 x i8> %r
}
;>   %r = load <2 x i8>, ptr %p, align 1
;>   ret <2 x i8> %r

define void @masked_store_of_none(ptr %p, <2 x i8> %v) {
  call void @llvm.masked.store.v2i8.p0(<2 x i8> %v, ptr align 1 %p, <2 x i1> zeroinitializer)
  ret void
}
;>   ret void

define i64 @size_of_the_rest() {
  %r = call i64 @llvm.objectsize.i64.p0(ptr getelementptr inbounds (i8, ptr @row, i64 12), i1 false, i1 false, i1 false)
  ret i64 %r
}
;>   ret i64 20

define void @stack_did_not_grow(ptr %p) {
  %s = call ptr @llvm.stacksave.p0()
  call void @llvm.stackrestore.p0(ptr %s)
  call void @use(ptr %p)
  ret void
}
;>   call void @use(ptr %p)
;>   ret void

define void @weaker_fence_goes() {
  fence acquire
  fence seq_cst
  ret void
}
;>   fence seq_cst
;>   ret void

define void @poison_is_not_stored(ptr %p) {
  store i32 poison, ptr %p
  ret void
}
;>   ret void

define void @value_stored_to_null(i1 %c, i32 %x) {
  br i1 %c, label %bad, label %good
bad:
  %y = mul i32 %x, 7
  store i32 %y, ptr null
  ret void
good:
  ret void
}
;>   br i1 %c, label %bad, label %good
;> bad:
;>   store i32 poison, ptr null, align 4
;>   ret void
;> good:
;>   ret void

define void @store_without_its_cast(ptr %p, float %x) {
  %v = bitcast float %x to i32
  store i32 %v, ptr %p
  ret void
}
;>   store float %x, ptr %p, align 4
;>   ret void

define void @free_null() {
  call void @free(ptr null)
  ret void
}
;>   ret void

define ptr @index_offset_joins_the_step(ptr %p, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 8
  %j = add i64 %i, 3
  %r = getelementptr i32, ptr %a, i64 %j
  ret ptr %r
}
;>   %1 = getelementptr i8, ptr %p, i64 20
;>   %r = getelementptr i32, ptr %1, i64 %i
;>   ret ptr %r

define ptr @step_by_the_distance(ptr %p, i64 %i, i64 %j) {
  %from = getelementptr inbounds i8, ptr %p, i64 %i
  %to = getelementptr inbounds i8, ptr %p, i64 %j
  %a = ptrtoint ptr %from to i64
  %b = ptrtoint ptr %to to i64
  %d = sub i64 %b, %a
  %r = getelementptr i8, ptr %from, i64 %d
  ret ptr %r
}
;>   %r = getelementptr i8, ptr %p, i64 %j
;>   ret ptr %r

define ptr @exact_index_steps_by_bytes(ptr %p, i64 %bytes) {
  %i = ashr exact i64 %bytes, 2
  %r = getelementptr i32, ptr %p, i64 %i
  ret ptr %r
}
;>   %r = getelementptr i8, ptr %p, i64 %bytes
;>   ret ptr %r

define void @step_inside_a_local() {
  %a = alloca [4 x i32]
  %p = getelementptr i8, ptr %a, i64 4
  call void @use(ptr %p)
  ret void
}
;>   %a = alloca [4 x i32], align 4
;>   %p = getelementptr inbounds i8, ptr %a, i64 4
;>   call void @use(ptr %p)
;>   ret void

define ptr @step_from_two_constants(i1 %c) {
  %s = select i1 %c, ptr @row, ptr @other
  %r = getelementptr i8, ptr %s, i64 4
  ret ptr %r
}
;>   %r = select i1 %c, ptr getelementptr (i8, ptr @row, i64 4), ptr getelementptr (i8, ptr @other, i64 4)
;>   ret ptr %r

define <2 x i1> @against_undef(<2 x ptr> %p) {
  %r = icmp eq <2 x ptr> %p, undef
  ret <2 x i1> %r
}
;>   ret <2 x i1> splat (i1 true)

define void @copy_of_no_bytes(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 0, i1 false)
  ret void
}
;>   ret void

define ptr @step_from_poison(i64 %i) {
  %r = getelementptr i8, ptr poison, i64 %i
  ret ptr %r
}
;>   ret ptr poison

define ptr @step_to_a_known_place(ptr %p, i64 %i, i64 %j, i64 %k) {
  %q = getelementptr [3 x [5 x i16]], ptr %p, i64 %i, i64 %j, i64 %k
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  store i64 %b, ptr @row
  %d = sub i64 %b, %a
  %r = getelementptr i8, ptr %p, i64 %d
  store ptr %q, ptr @other
  ret ptr %r
}
;>   %q = getelementptr [3 x [5 x i16]], ptr %p, i64 %i, i64 %j, i64 %k
;>   %b = ptrtoint ptr %q to i64
;>   store i64 %b, ptr @row, align 4
;>   store ptr %q, ptr @other, align 8
;>   ret ptr %q

define i8 @load_from_null(i1 %c) {
  br i1 %c, label %never, label %out
never:
  %r = load i8, ptr null
  ret i8 %r
out:
  ret i8 2
}
;>   br i1 %c, label %never, label %out
;> never:
;>   store i1 true, ptr poison, align 1
;>   ret i8 poison
;> out:
;>   ret i8 2

define i1 @integer_as_pointer_against_constant(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %r = icmp eq ptr %p, inttoptr (i64 8 to ptr)
  ret i1 %r
}
;>   %r = icmp eq i64 %x, 8
;>   ret i1 %r

; The outer indices go through another type than the inner ones arrive at.
define ptr @chain_through_unlike_types(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr [3 x i16], ptr %p, i64 %i
  %r = getelementptr [3 x i32], ptr %a, i64 0, i64 %j
  ret ptr %r
}
;> unchanged

; A field's number is no count of elements.
define ptr @step_on_from_a_field(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr { i32, i32 }, ptr %p, i64 %i, i32 1
  %r = getelementptr i32, ptr %a, i64 %j
  ret ptr %r
}
;> unchanged

; Only the zero index makes a vector of it.
define <2 x ptr> @chain_through_vector_of_zeros(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr [3 x i16], ptr %p, i64 %i
  %r = getelementptr [3 x i16], ptr %a, <2 x i64> zeroinitializer, i64 %j
  ret <2 x ptr> %r
}
;> unchanged

define <2 x ptr> @chain_of_narrow_vector_indices(ptr %p, <2 x i8> %i, <2 x i32> %j) {
  %a = getelementptr inbounds i32, ptr %p, <2 x i8> %i
  %r = getelementptr inbounds i32, <2 x ptr> %a, <2 x i32> %j
  ret <2 x ptr> %r
}
;>   %1 = sext <2 x i8> %i to <2 x i64>
;>   %2 = sext <2 x i32> %j to <2 x i64>
;>   %3 = add nsw <2 x i64> %1, %2
;>   %r = getelementptr inbounds i32, ptr %p, <2 x i64> %3
;>   ret <2 x ptr> %r
