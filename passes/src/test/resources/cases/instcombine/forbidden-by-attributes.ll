; Integer code stays integer code where float code could trap or call the runtime.
; passes: sroa,instcombine
define double @sign_in_soft_float(double %x) "use-soft-float"="true" {
  %i = bitcast double %x to i64
  %n = xor i64 %i, -9223372036854775808
  %r = bitcast i64 %n to double
  ret double %r
}
;> unchanged

define i1 @infinity_in_strict_code(double %x) strictfp {
  %i = bitcast double %x to i64
  %a = and i64 %i, 9223372036854775807
  %r = icmp eq i64 %a, 9218868437227405312
  ret i1 %r
}
;>   %r = call i1 @llvm.is.fpclass.f64(double %x, i32 516) #1
;>   ret i1 %r

define i1 @difference_that_is_flushed(float %x, float %y) "denormal-fp-math"="preserve-sign,ieee" {
  %d = fsub float %x, %y
  %r = fcmp one float %d, 0.0
  ret i1 %r
}
;> unchanged

define i8 @no_early_load_under_a_sanitizer(i1 %c, ptr dereferenceable(1) %p) sanitize_thread {
  %slot = alloca i8
  store i8 3, ptr %slot
  %q = select i1 %c, ptr %slot, ptr %p
  %r = load i8, ptr %q
  ret i8 %r
}
;> unchanged
