; LLVM release 22

target datalayout = "p:32:32"

@pair = internal constant { i16, i16 } { i16 31, i16 32 }
@triple = internal constant [3 x i8] c"abc"
@own = internal global i32 0

declare noalias ptr @malloc(i32)
declare void @escape(ptr)
declare void @collect()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)

define i64 @wide_distance(ptr %p, i32 %i) {
  %q = getelementptr inbounds i32, ptr %p, i32 %i
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %r = sub i64 %a, %b
  ret i64 %r
}
;>   %1 = shl nsw i32 %i, 2
;>   %2 = sext i32 %1 to i64
;>   ret i64 %2

define i64 @wide_distance_backwards(ptr %p, i32 %i) {
  %q = getelementptr nuw i8, ptr %p, i32 %i
  %narrow = ptrtoint ptr %p to i32
  %a = zext i32 %narrow to i64
  %b = ptrtoint ptr %q to i64
  %r = sub i64 %a, %b
  ret i64 %r
}
;>   %1 = zext i32 %i to i64
;>   %r = sub nsw i64 0, %1
;>   ret i64 %r

define i64 @wide_distance_may_wrap(ptr %p, i32 %i) {
  %q = getelementptr i32, ptr %p, i32 %i
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %r = sub i64 %a, %b
  ret i64 %r
}
;>   %q = getelementptr i32, ptr %p, i32 %i
;>   %a = ptrtoint ptr %q to i64
;>   %b = ptrtoint ptr %p to i64
;>   %r = sub nsw i64 %a, %b
;>   ret i64 %r

define i1 @index_of_fixed_place(ptr %p, i8 %i) {
  %q = getelementptr inbounds [4 x i16], ptr %p, i32 1, i8 %i
  %fixed = getelementptr inbounds i8, ptr %p, i32 14
  %r = icmp eq ptr %q, %fixed
  ret i1 %r
}
;>   %r = icmp eq i8 %i, 3
;>   ret i1 %r

define i1 @same_address_through_integer(ptr %p) {
  %n = ptrtoint ptr %p to i32
  %further = add i32 %n, 12
  %a = inttoptr i32 %further to ptr
  %b = getelementptr i32, ptr %p, i32 3
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
;>   ret i1 true

define ptr @offsets_cancel(ptr %p, i16 %i) {
  %header = getelementptr i8, ptr %p, i32 6
  call void @escape(ptr %header)
  %j = add nsw i16 %i, -3
  %r = getelementptr i16, ptr %header, i16 %j
  ret ptr %r
}
;>   %header = getelementptr i8, ptr %p, i32 6
;>   call void @escape(ptr %header)
;>   %r = getelementptr i16, ptr %p, i16 %i
;>   ret ptr %r

define ptr @narrow_offset_may_wrap(ptr %p, i16 %i) {
  %header = getelementptr i8, ptr %p, i32 6
  %j = add i16 %i, -3
  %r = getelementptr i16, ptr %header, i16 %j
  ret ptr %r
}
;> unchanged

define i64 @address_in_other_widths(i16 %start, i32 %bytes) {
  %p = inttoptr i16 %start to ptr
  %q = getelementptr i8, ptr %p, i32 %bytes
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}
;>   %1 = zext i16 %start to i32
;>   %2 = add i32 %1, %bytes
;>   %r = zext i32 %2 to i64
;>   ret i64 %r

define i16 @member_of_only_element(i32 %i) {
  %p = getelementptr { i16, i16 }, ptr @pair, i32 %i, i32 0
  %r = load i16, ptr %p
  ret i16 %r
}
;>   ret i16 31

define i8 @odd_stride_may_wrap_inside(i32 %i) {
  %p = getelementptr [3 x i8], ptr @triple, i32 %i, i32 0
  %r = load i8, ptr %p
  ret i8 %r
}
;> unchanged

define i1 @heap_is_not_own_variable() {
  %p = call ptr @malloc(i32 4)
  call void @escape(ptr %p)
  %r = icmp eq ptr @own, %p
  ret i1 %r
}
;>   %p = call ptr @malloc(i32 4)
;>   call void @escape(ptr %p)
;>   ret i1 false

define i1 @heap_may_follow_own_variable() {
  %p = call ptr @malloc(i32 4)
  call void @escape(ptr %p)
  %r = icmp eq ptr %p, getelementptr (i8, ptr @own, i32 4)
  ret i1 %r
}
;> unchanged

define ptr addrspace(1) @null_is_not_moved(ptr addrspace(1) %live) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %live, ptr addrspace(1) null) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 1, i32 1)
  ret ptr addrspace(1) %r
}
;>   %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %live, ptr addrspace(1) null) ]
;>   ret ptr addrspace(1) null

define i1 @object_is_not_moved_to_null(ptr addrspace(1) nonnull %live) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null, ptr addrspace(1) %live) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 1, i32 1)
  %r = icmp ne ptr addrspace(1) %moved, null
  ret i1 %r
}
;>   %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null, ptr addrspace(1) %live) ]
;>   ret i1 true
