; --- forward references, numbers with gaps and odd labels
; LLVM release 22
define i8 @f(i8, i8 %4) { br label %"a b" /* } */
-1.x: ret i8 %9
"a b": add nsw nuw i8 %0, %4
  %9 = mul i8 %6, 2
  br label %-1.x }
; expect: define i8 @f(i8 %0, i8 %1)
; expect: ret i8 %4
; expect: %3 = add nuw nsw i8 %0, %1
; expect: %4 = mul i8 %3, 2
; --- alignments come from the layout
; LLVM release 22
target datalayout = "i32:16:64"
define void @f(ptr %p) {
  %a = alloca i32, i8 2, !note !{}
  %l = load volatile i32, ptr %p
  %x = cmpxchg weak ptr %p, i32 0, i32 1 syncscope("agent") acq_rel monotonic
  ret void
}
; expect: alloca i32, i8 2, align 8, !note
; expect: load volatile i32, ptr %p, align 2
; expect: cmpxchg weak ptr %p, i32 0, i32 1 syncscope("agent") acq_rel monotonic, align 4
; --- callees that take their type from the call
; LLVM release 22
define void @f(ptr %p, ...) {
  %r = call fast float %p(i8 signext 1) nounwind [ "deopt"(i8 2), "tag"() ]
  call void asm sideeffect inteldialect "nop", "r"(float %r)
  call void null()
  musttail call void (ptr, ...) @f(ptr %p, ...)
  ret void
}
; expect: call fast float %p(i8 signext 1) #0 [ "deopt"(i8 2), "tag"() ]
; expect: call void asm sideeffect inteldialect "nop", "r"(float %r)
; expect: call void null()
; expect: musttail call void (ptr, ...) @f(ptr %p, ...)
; --- intrinsics need no declaration and no suffix
; LLVM release 22
define void @f() {
  call i8 @llvm.umax(i8 1, i8 2)
  call i16 @llvm.umax(i16 1, i16 2)
  call void @llvm.assume(i1 true)
  ret void
}
; expect: declare void @llvm.assume(i1 noundef)
; expect: declare i16 @llvm.umax.i16(i16, i16)
; expect: declare i8 @llvm.umax.i8(i8, i8)
; --- what only older releases take
; LLVM release 14
@a = global i8 extractvalue ({ i8, [1 x i8] } insertvalue ({ i8, [1 x i8] } zeroinitializer, i8 7, 1, 0), 1, 0)
@b = global i64 udiv (i64 ptrtoint (i8* @a to i64), i64 3)
define i8 @f(i8, i8 %0) {
  ret i8 %1
}
; expect: @a = global i8 7
; expect: udiv (i64 ptrtoint (i8* @a to i64), i64 3)
; expect: define i8 @f(i8 %0, i8 %1)
; --- an intrinsic of a later release is a plain declaration
; LLVM release 14
declare i8 @llvm.scmp.i8.i8(i8, i8)
; expect: declare i8 @llvm.scmp.i8.i8(i8, i8)
; note: llvm.scmp needs LLVM 19 or later
