; LLVM release 22
; passes: globalopt
; expect: module
@target = global i32 5
@pointer = internal global ptr null
@table = global { i32, i32 } { i32 1, i32 2 }
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]

define internal void @start() {
  call void @llvm.memset.p0.i64(ptr @table, i8 0, i64 4, i1 false)
  ret void
}

define void @set() {
  store ptr @target, ptr @pointer
  ret void
}

define i32 @null_would_fault() {
  %p = load ptr, ptr @pointer
  %r = load i32, ptr %p
  ret i32 %r
}

define i1 @null_would_show() {
  %p = load ptr, ptr @pointer
  %r = icmp eq ptr %p, null
  ret i1 %r
}
;> ; LLVM release 22
;> @target = global i32 5
;> @pointer = internal global ptr null
;> @table = global { i32, i32 } { i32 0, i32 2 }
;> define void @set() {
;>   store ptr @target, ptr @pointer, align 8
;>   ret void
;> }
;> define i32 @null_would_fault() {
;>   %r = load i32, ptr @target, align 4
;>   ret i32 %r
;> }
;> define i1 @null_would_show() {
;>   %p = load ptr, ptr @pointer, align 8
;>   %r = icmp eq ptr %p, null
;>   ret i1 %r
;> }
;> ; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
;> declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
;> attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
