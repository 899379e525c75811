; LLVM release 14
; Without an intrinsic for it, the tangent is a call of the C library.
target triple = "x86_64-unknown-linux-gnu"
declare float @llvm.sin.f32(float)
declare float @llvm.cos.f32(float)
declare i32 @personality(...)

define float @quotient(float %x) {
  %s = call float @llvm.sin.f32(float %x)
  %c = call nsz float @llvm.cos.f32(float %x)
  %r = fdiv reassoc float %s, %c
  ret float %r
}
;>   %r = call reassoc float @tanf(float %x) #1
;>   ret float %r

define float @may_have_funclets(float %x) personality i32 (...)* @personality {
  %s = call float @llvm.sin.f32(float %x)
  %c = call float @llvm.cos.f32(float %x)
  %r = fdiv reassoc float %s, %c
  ret float %r
}
;> unchanged
