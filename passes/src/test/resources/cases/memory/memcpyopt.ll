; LLVM release 22
; passes: memcpyopt

define void @copy_of_a_copy(ptr noalias %to, ptr noalias %from) {
  %t = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 32, i1 false)
  ret void
}
;>   %t = alloca [32 x i8], align 1
;>   call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 32, i1 false)
;>   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %to, ptr align 1 %from, i64 32, i1 false)
;>   ret void

define void @source_changed_between(ptr noalias %to, ptr noalias %from) {
  %t = alloca [32 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 32, i1 false)
  store i8 1, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 32, i1 false)
  ret void
}
;>   call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 32, i1 false)
;>   store i8 1, ptr %from, align 1
;>   ret void

define void @copy_of_a_fill(ptr noalias %to, ptr noalias %from) {
  call void @llvm.memset.p0.i64(ptr %from, i8 7, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 16, i1 false)
  ret void
}
;>   call void @llvm.memset.p0.i64(ptr %from, i8 7, i64 32, i1 false)
;>   call void @llvm.memset.p0.i64(ptr align 1 %to, i8 7, i64 16, i1 false)
;>   ret void

define void @invariance_is_the_temporarys_own(ptr noalias dereferenceable(4) %o) {
  %t = alloca i32, align 1
  store i32 1, ptr %t, align 1, !invariant.group !{}
  call void @llvm.memcpy.p0.p0.i64(ptr %o, ptr %t, i64 4, i1 false)
  ret void
}
;> unchanged

define void @unwritten_bytes_still_cover_poison(ptr %p) {
  %blank = alloca [4 x i8]
  store i32 poison, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %blank, i64 4, i1 false)
  ret void
}
;>   %blank = alloca [4 x i8], align 1
;>   store i32 poison, ptr %p, align 4
;>   call void @llvm.memset.p0.i64(ptr align 1 %p, i8 undef, i64 4, i1 false)
;>   ret void
