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
;>   %1 = freeze i2 %a
;>   %2 = freeze i2 %b
;>   %3 = and i2 %2, 1
;>   %4 = mul i2 %1, %3
;>   %5 = and i2 %2, -2
;>   %6 = mul i2 %1, %5
;>   %product = xor i2 %4, %6
;>   %woven = shufflevector <2 x i8> %v, <2 x i8> %w, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
;>   %spliced = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 1, i32 2>
;>   %steps = call <2 x i8> @llvm.experimental.stepvector.v2i8()
;>   %7 = load atomic i32, ptr %p monotonic, align 4
;>   br label %atomic.retry
;> atomic.retry:
;>   %8 = phi i32 [ %7, %0 ], [ %12, %atomic.retry ]
;>   %old = bitcast i32 %8 to float
;>   %9 = call float @llvm.maximum.f32(float %old, float 1.000000e+00)
;>   %10 = bitcast float %9 to i32
;>   %11 = cmpxchg ptr %p, i32 %8, i32 %10 release monotonic, align 4
;>   %12 = extractvalue { i32, i1 } %11, 0
;>   %13 = extractvalue { i32, i1 } %11, 1
;>   br i1 %13, label %atomic.done, label %atomic.retry
;> atomic.done:
;>   %14 = load atomic i16, ptr %p acquire, align 2
;>   %both = bitcast i16 %14 to <2 x i8>
;>   ret void
;> }
;> declare <2 x i8> @llvm.experimental.stepvector.v2i8() #0
;> declare float @llvm.maximum.f32(float, float) #1
;> attributes #0 = { nocallback nofree nosync nounwind readnone willreturn }
;> attributes #1 = { nocallback nofree nosync nounwind readnone speculatable willreturn }
