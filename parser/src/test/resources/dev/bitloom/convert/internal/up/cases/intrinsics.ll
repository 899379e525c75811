; --- names and suffixes
; LLVM release 11
; raise to: 22
declare i8 @llvm.experimental.vector.reduce.add.v2i8(<2 x i8>)
declare float @llvm.experimental.vector.reduce.v2.fadd.f32.v2f32(float, <2 x float>)
declare i32 @llvm.flt.rounds()
declare i8* @llvm.stacksave()
declare float @llvm.powi.f32(float, i32)
; expect: declare i8 @llvm.vector.reduce.add.v2i8(
; expect: declare float @llvm.vector.reduce.fadd.v2f32(
; expect: declare i32 @llvm.get.rounding()
; expect: declare ptr @llvm.stacksave.p0()
; expect: declare float @llvm.powi.f32.i32(
; --- declarations that now share a name are merged
; LLVM release 14
; raise to: 22
declare i8* @llvm.ptrmask.p0i8.i64(i8*, i64)
declare i16* @llvm.ptrmask.p0i16.i64(i16*, i64)
define void @f(i8* %p, i16* %q) {
  %a = call i8* @llvm.ptrmask.p0i8.i64(i8* %p, i64 -2)
  %b = tail call i16* @llvm.ptrmask.p0i16.i64(i16* nonnull %q, i64 -2)
  ret void
}
; expect: %a = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -2)
; expect: %b = tail call ptr @llvm.ptrmask.p0.i64(ptr nonnull %q, i64 -2)
; --- parameters that came and went
; LLVM release 7
; raise to: 14
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare i8 @llvm.ctlz.i8(i8)
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1)
declare void @llvm.var.annotation(i8*, i8*, i8*, i32)
declare void @llvm.stackprotectorcheck(i8**)
define void @f(i8* %p) {
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %p, i8* %p, i64 8, i32 4, i1 true)
  %z = call i8 @llvm.ctlz.i8(i8 1)
  %s = call i64 @llvm.objectsize.i64.p0i8(i8* %p, i1 true)
  call void @llvm.var.annotation(i8* %p, i8* %p, i8* %p, i32 1)
  call void @llvm.stackprotectorcheck(i8** null)
  ret void
}
; expect: (i8* align 4 %p, i8* align 4 %p, i64 8, i1 true)
; expect: %z = call i8 @llvm.ctlz.i8(i8 1, i1 false)
; expect: (i8* %p, i1 true, i1 false, i1 false)
; expect: (i8* %p, i8* %p, i8* %p, i32 1, i8* null)
; absent: stackprotectorcheck
; --- lifetime markers name their alloca
; LLVM release 14
; raise to: 22
declare void @llvm.lifetime.start.p0i8(i64, i8*)
define void @f(i8* %p) {
  %a = alloca i32
  %bytes = bitcast i32* %a to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %p)
  ret void
}
; expect: call void @llvm.lifetime.start.p0(ptr %a)
; expect: declare void @llvm.lifetime.start.i64(i64)
; absent: start.p0(ptr %p)
; note: dropped 1 lifetime markers
; --- masks, splices and the end of a coroutine
; LLVM release 21
; raise to: 22
define i1 @f(ptr %p, <2 x ptr> %q, <2 x i1> %m) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 2, <2 x i1> %m, <2 x i32> poison)
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> %q, i32 0, <2 x i1> %m)
  %s = call <2 x i32> @llvm.vector.splice.v2i32(<2 x i32> %v, <2 x i32> %v, i32 -1)
  %e = call i1 @llvm.coro.end(ptr null, i1 false, token none)
  ret i1 %e
}
; expect: @llvm.masked.load.v2i32.p0(ptr align 2 %p, <2 x i1> %m,
; expect: <2 x ptr> align 4 %q, <2 x i1> %m)
; expect: @llvm.vector.splice.right.v2i32(<2 x i32> %v, <2 x i32> %v, i32 1)
; expect: call void @llvm.coro.end(
; expect: call i1 @llvm.coro.is_in_ramp()
; expect: %e = xor i1
; --- a named struct as the result
; LLVM release 22
; raise to: 22
%pair = type { i8, i1 }
declare %pair @llvm.uadd.with.overflow.i8(i8, i8)
define %pair @f() {
  %r = call %pair @llvm.uadd.with.overflow.i8(i8 1, i8 2)
  ret %pair %r
}
; expect: call { i8, i1 } @llvm.uadd.with.overflow.i8
; expect: %r = insertvalue %pair
; --- a named struct as the result of a target's intrinsic
; LLVM release 22
; raise to: 22
%halves = type { <4 x i16>, <4 x i16> }
declare %halves @llvm.aarch64.neon.ld2.v4i16.p0(ptr)
define %halves @f(ptr %p) {
  %r = call %halves @llvm.aarch64.neon.ld2.v4i16.p0(ptr %p)
  ret %halves %r
}
; expect: call { <4 x i16>, <4 x i16> } @llvm.aarch64.neon.ld2.v4i16.p0
; expect: %r = insertvalue %halves
; --- a target's intrinsic gets only its suffix and element type
; LLVM release 14
; raise to: 22
declare i64 @llvm.aarch64.ldxr.p0i16(i16*)
define void @f(i16* %p) {
  %v = call i64 @llvm.aarch64.ldxr.p0i16(i16* %p)
  ret void
}
; expect: @llvm.aarch64.ldxr.p0(ptr elementtype(i16) %p)
; --- the Objective-C runtime
; LLVM release 7
; raise to: 14
@list = global i8 0, section "__DATA, __objc_catlist, regular"
declare i8* @objc_retain(i8*)
define void @f(i8* %p) {
  %r = tail call i8* @objc_retain(i8* %p) [ "clang.arc.attachedcall"() ]
  ret void
}
!clang.arc.retainAutoreleasedReturnValueMarker = !{!0}
!0 = !{!"mov # marker"}
; expect: section "__DATA,__objc_catlist,regular"
; expect: %r = tail call i8* @llvm.objc.retain(i8* %p)
; expect: !"clang.arc.retainAutoreleasedReturnValueMarker", !"mov ; marker"}
; absent: @objc_retain
; --- AMDGPU's intrinsics gain suffixes, or give way to common ones
; LLVM release 15
; raise to: 22
declare i32 @llvm.amdgcn.readlane(i32, i32)
declare float @llvm.amdgcn.ldexp.f32(float, i32)
declare float @llvm.amdgcn.image.sample.1d.f32.f32(i32, float, <8 x i32>, <4 x i32>, i1, i32, i32)
; expect: @llvm.amdgcn.readlane.i32(
; expect: @llvm.ldexp.f32.i32(
; expect: @llvm.amdgcn.image.sample.1d.f32.f32.v8i32.v4i32(
