; Constrained arithmetic, and NVIDIA's conversions, minima and maxima.

define float @exact_in_any_mode() strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %r
}
;>   ret float 3.000000e+00

define float @zero_of_unknown_sign() strictfp {
  %r = call float @llvm.experimental.constrained.fsub.f32(float 1.0, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %r
}
;> unchanged

define float @must_raise_inexact() strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 3.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret float %r
}
;> unchanged

define float @rounded_upward() strictfp {
  %r = call float @llvm.experimental.constrained.nearbyint.f32(float 1.25, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret float %r
}
;>   ret float 2.000000e+00

define float @nan_operand(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fmul.f32(float %x, float 0x7FF8000000000000, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret float %r
}
;>   ret float 0x7FF8000000000000

define i64 @flushed_before_rounding() {
  %r = call i64 @llvm.nvvm.f2ll.rm.ftz(float 0xB800000000000000)
  ret i64 %r
}
;>   ret i64 0

define float @magnitude_with_both_signs() {
  %r = call float @llvm.nvvm.fmax.xorsign.abs.f(float -1.0, float 4.0)
  ret float %r
}
;>   ret float -4.000000e+00

declare i64 @llvm.nvvm.f2ll.rm.ftz(float)
declare float @llvm.nvvm.fmax.xorsign.abs.f(float, float)
