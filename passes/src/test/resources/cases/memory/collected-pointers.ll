; A collector must still find its pointers in a slot that is only copied in part.
; passes: sroa
target datalayout = "e-ni:1"
declare void @safepoint()

define void @two_of_three(ptr %to, ptr %from) {
  %slot = alloca [3 x ptr addrspace(1)]
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %from, i64 24, i1 false)
  call void @safepoint()
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %slot, i64 16, i1 false)
  ret void
}
;> unchanged
