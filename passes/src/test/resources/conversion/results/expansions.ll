; The expansions that the interpreter cannot judge.
; to: 15
define void @f(i2 %a, i2 %b, <2 x i8> %v, <2 x i8> %w, ptr %p) {
  %product = call i2 @llvm.clmul.i2(i2 %a, i2 %b)
  %woven = call <4 x i8> @llvm.vector.interleave2.v4i8(<2 x i8> %v, <2 x i8> %w)
  %spliced = call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> %v, <2 x i8> %w, i32 1)
  %steps = call <2 x i8> @llvm.stepvector.v2i8()
  %old = atomicrmw fmaximum ptr %p, float 1.0 release
  %both = load atomic <2 x i8>, ptr %p acquire, align 2
  ret void
}
;> define void @f(i2 %a, i2 %b, <2 x i8> %v, <2 x i8> %w, ptr %p) {
;>   %1 = and i2 %b, 1
;>   %2 = mul i2 %a, %1
;>   %3 = and i2 %b, -2
;>   %4 = mul i2 %a, %3
;>   %product = xor i2 %2, %4
;>   %woven = shufflevector <2 x i8> %v, <2 x i8> %w, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
;>   %spliced = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 1, i32 2>
;>   %steps = call <2 x i8> @llvm.experimental.stepvector.v2i8()
;>   %5 = load atomic i32, ptr %p monotonic, align 4
;>   br label %atomic.retry
;> atomic.retry:
;>   %6 = phi i32 [ %5, %0 ], [ %10, %atomic.retry ]
;>   %old = bitcast i32 %6 to float
;>   %7 = call float @llvm.maximum.f32(float %old, float 1.000000e+00)
;>   %8 = bitcast float %7 to i32
;>   %9 = cmpxchg ptr %p, i32 %6, i32 %8 release monotonic, align 4
;>   %10 = extractvalue { i32, i1 } %9, 0
;>   %11 = extractvalue { i32, i1 } %9, 1
;>   br i1 %11, label %atomic.done, label %atomic.retry
;> atomic.done:
;>   %12 = load atomic i16, ptr %p acquire, align 2
;>   %both = bitcast i16 %12 to <2 x i8>
;>   ret void
;> }
;> declare <2 x i8> @llvm.experimental.stepvector.v2i8() #0
;> declare float @llvm.maximum.f32(float, float) #1
;> attributes #0 = { nocallback nofree nosync nounwind readnone willreturn }
;> attributes #1 = { nocallback nofree nosync nounwind readnone speculatable willreturn }
