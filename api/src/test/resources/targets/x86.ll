; LLVM release 22
; from: 7
; assembly: vpdpbusds
; assembly: zmm
; assembly: rdtscp
; assembly: frexpf
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <16 x i32> @dot(<16 x i32> %sum, <64 x i8> %a, <64 x i8> %b) "target-cpu"="znver4" "min-legal-vector-width"="512" {
  %r = call <16 x i32> @llvm.x86.avx512.vpdpbusds.512(<16 x i32> %sum, <64 x i8> %a, <64 x i8> %b)
  ret <16 x i32> %r
}

define i32 @core() {
  %both = call { i64, i32 } @llvm.x86.rdtscp()
  %r = extractvalue { i64, i32 } %both, 1
  ret i32 %r
}

define float @fraction(float %x, float %y) {
  %m = call float @llvm.maximum.f32(float %x, float %y)
  %both = call { float, i32 } @llvm.frexp.f32.i32(float %m)
  %r = extractvalue { float, i32 } %both, 0
  ret float %r
}
