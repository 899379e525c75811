; Calls of the math library and its intrinsics, and selects of floats.
target datalayout = "e-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

declare double @floor(double)
declare double @sqrt(double)
declare double @cos(double)
declare double @sin(double)
declare double @exp2(double)
declare double @llvm.exp.f64(double)
declare double @llvm.log.f64(double)
declare double @llvm.sin.f64(double)
declare double @llvm.cos.f64(double)
declare double @llvm.canonicalize.f64(double)
declare double @pow(double, double)
declare double @fdim(double, double)
declare double @llvm.ldexp.f64.i32(double, i32)

define float @rounding_in_float(float %x) {
  %w = fpext float %x to double
  %f = call double @floor(double %w)
  %r = fptrunc double %f to float
  ret float %r
}
;>   %1 = call float @llvm.floor.f32(float %x)
;>   ret float %1

define double @strict_rounding(double %x) strictfp {
  %r = call double @floor(double %x) strictfp
  ret double %r
}
;> unchanged

define double @root_may_set_errno(double %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}
;> unchanged

define double @root_without_errno(double %x) {
  %r = call double @sqrt(double %x) memory(none)
  ret double %r
}
;>   %r = call double @llvm.sqrt.f64(double %x)
;>   ret double %r

define float @root_in_float(float %x) {
  %w = fpext float %x to double
  %f = call double @sqrt(double %w)
  %r = fptrunc double %f to float
  ret float %r
}
;>   %1 = call float @sqrtf(float %x)
;>   ret float %1

define float @sine_needs_double(float %x) {
  %w = fpext float %x to double
  %f = call double @sin(double %w)
  %r = fptrunc double %f to float
  ret float %r
}
;> unchanged

define double @even(double %x) {
  %n = fneg double %x
  %r = call double @cos(double %n)
  ret double %r
}
;>   %r = call double @cos(double %x)
;>   ret double %r

define double @odd(double %x) {
  %n = fneg double %x
  %r = call double @sin(double %n)
  ret double %r
}
;>   %r = call double @sin(double %x)
;>   %r1 = fneg double %r
;>   ret double %r1

define double @square_may_overflow(double noundef %x) {
  %r = call double @pow(double %x, double 2.0)
  ret double %r
}
;> unchanged

define double @square(double noundef %x) {
  %r = call double @pow(double %x, double 2.0) memory(none)
  ret double %r
}
;>   %r = fmul double %x, %x
;>   ret double %r

define double @whole_power_of_two(i16 %n) {
  %e = uitofp i16 %n to double
  %r = call double @exp2(double %e)
  ret double %r
}
;>   %1 = zext i16 %n to i32
;>   %r = call double @ldexp(double 1.000000e+00, i32 %1)
;>   ret double %r

define double @exponent_may_not_fit(i32 %n) {
  %e = uitofp i32 %n to double
  %r = call double @exp2(double %e)
  ret double %r
}
;> unchanged

define double @inverses(double %x) {
  %e = call double @llvm.exp.f64(double %x)
  %r = call reassoc double @llvm.log.f64(double %e)
  ret double %r
}
;>   ret double %x

define double @inverses_round(double %x) {
  %e = call double @llvm.exp.f64(double %x)
  %r = call double @llvm.log.f64(double %e)
  ret double %r
}
;> unchanged

define double @product_of_exponentials(double %x, double %y) {
  %a = call double @llvm.exp.f64(double %x)
  %b = call double @llvm.exp.f64(double %y)
  %r = fmul reassoc double %a, %b
  ret double %r
}
;>   %1 = fadd reassoc double %x, %y
;>   %a = call reassoc double @llvm.exp.f64(double %1)
;>   ret double %a

define double @cotangent(double %x) {
  %c = call double @llvm.cos.f64(double %x)
  %s = call double @llvm.sin.f64(double %x)
  %r = fdiv reassoc double %c, %s
  ret double %r
}
;>   %1 = call reassoc double @llvm.tan.f64(double %x)
;>   %r = fdiv reassoc double 1.000000e+00, %1
;>   ret double %r

define double @positive_difference() {
  %r = call double @fdim(double 1.0, double 3.0)
  ret double %r
}
;>   ret double 0.000000e+00

define double @scaling(double %x) {
  %r = call double @llvm.ldexp.f64.i32(double %x, i32 -3)
  ret double %r
}
;>   %r = fmul double %x, 1.250000e-01
;>   ret double %r

define double @factor_would_overflow(double %x) {
  %r = call double @llvm.ldexp.f64.i32(double %x, i32 1024)
  ret double %r
}
;> unchanged

define i1 @compare_of_canonical(double %x) {
  %c = call double @llvm.canonicalize.f64(double %x)
  %r = fcmp olt double %c, 2.0
  ret i1 %r
}
;>   %r = fcmp olt double %x, 2.000000e+00
;>   ret i1 %r

define double @zero_keeps_its_sign(double %x) {
  %c = fcmp olt double %x, 0.0
  %n = fneg double %x
  %r = select nnan i1 %c, double %n, double %x
  ret double %r
}
;> unchanged

define i32 @user_ignores_signs(double %x) {
  %c = fcmp olt double %x, 0.0
  %n = fneg double %x
  %s = select i1 %c, double %n, double %x
  %r = fptosi double %s to i32
  ret i32 %r
}
;>   %s = call double @llvm.fabs.f64(double %x)
;>   %r = fptosi double %s to i32
;>   ret i32 %r

define double @known_in_arm(double %x) {
  %c = fcmp oeq double %x, 3.0
  %m = fmul double %x, 2.0
  %r = select i1 %c, double %m, double 6.0
  ret double %r
}
;>   ret double 6.000000e+00

define double @undef_operand(double %x) {
  %r = fsub double undef, %x
  ret double %r
}
;>   ret double 0x7FF8000000000000

define float @approximate_sine(float %x) {
  %w = fpext float %x to double
  %f = call afn double @llvm.sin.f64(double %w)
  %r = fptrunc double %f to float
  ret float %r
}
;>   %r = call afn float @llvm.sin.f32(float %x)
;>   ret float %r

define half @narrow_product_underflows_to_a_signed_zero(half %x) {
  %a = fpext half %x to float
  %p = fmul nnan nsz float %a, 0.25
  %r = fptrunc float %p to half
  ret half %r
}
;>   %r = fmul nnan half %x, 0xH3400
;>   ret half %r
