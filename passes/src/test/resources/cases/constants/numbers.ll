; passes: instsimplify
; Integers and floats at any width, with the rules for flags, undef and poison.

define i130 @wide_product() {
  %r = mul i130 18446744073709551617, -18446744073709551615
  ret i130 %r
}
;>   ret i130 -340282366920938463463374607431768211455

define <3 x i8> @broken_flag_poisons_its_lane() {
  %r = add nsw <3 x i8> <i8 127, i8 1, i8 poison>, <i8 1, i8 1, i8 1>
  ret <3 x i8> %r
}
;>   ret <3 x i8> <i8 poison, i8 2, i8 poison>

define <3 x i8> @undefined_divisions() {
  %r = sdiv <3 x i8> <i8 -128, i8 1, i8 -7>, <i8 -1, i8 0, i8 2>
  ret <3 x i8> %r
}
;>   ret <3 x i8> <i8 poison, i8 poison, i8 -3>

; Only an odd factor can reach every value.
define <2 x i8> @undef_factor() {
  %r = mul <2 x i8> undef, <i8 3, i8 2>
  ret <2 x i8> %r
}
;>   ret <2 x i8> <i8 undef, i8 0>

define i32 @extended_undef_is_not_undef() {
  %r = zext i8 undef to i32
  ret i32 %r
}
;>   ret i32 0

define i1 @samesign_broken() {
  %r = icmp samesign ult i8 1, -1
  ret i1 %r
}
;>   ret i1 poison

define x86_fp80 @extended_third() {
  %r = fdiv x86_fp80 0xK3FFF8000000000000000, 0xK4000C000000000000000
  ret x86_fp80 %r
}
;>   ret x86_fp80 0xK3FFDAAAAAAAAAAAAAAAB

; The target's double-double arithmetic is not correctly rounded.
define ppc_fp128 @double_double_stays() {
  %r = fdiv ppc_fp128 0xM3FF00000000000000000000000000000, 0xM40080000000000000000000000000000
  ret ppc_fp128 %r
}
;> unchanged

define <3 x i8> @float_to_integer() {
  %r = fptoui <3 x float> <float 255.5, float 256.0, float -0.5> to <3 x i8>
  ret <3 x i8> %r
}
;>   ret <3 x i8> <i8 -1, i8 poison, i8 0>

define float @subnormal_input_flushed() "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fmul float 0xB800000000000000, 1024.0
  ret float %r
}
;>   ret float -0.000000e+00

define float @subnormal_mode_unknown() "denormal-fp-math"="dynamic,dynamic" {
  %r = fmul float 0xB800000000000000, 1024.0
  ret float %r
}
;> unchanged

define <vscale x 2 x i64> @scalable_splat_cast() {
  %r = sext <vscale x 2 x i8> splat (i8 -7) to <vscale x 2 x i64>
  ret <vscale x 2 x i64> %r
}
;>   ret <vscale x 2 x i64> splat (i64 -7)

define <3 x i32> @uneven_lanes() {
  %r = bitcast <4 x i24> <i24 u0x123456, i24 u0x789ABC, i24 1, i24 2> to <3 x i32>
  ret <3 x i32> %r
}
;>   ret <3 x i32> <i32 -1139657642, i32 96410, i32 512>

define <3 x i16> @regrouped_undef_and_poison() {
  %r = bitcast <6 x i8> <i8 1, i8 undef, i8 undef, i8 undef, i8 poison, i8 2> to <3 x i16>
  ret <3 x i16> %r
}
;>   ret <3 x i16> <i16 1, i16 undef, i16 poison>

define { i8, [2 x i8] } @nested_member() {
  %r = insertvalue { i8, [2 x i8] } zeroinitializer, i8 5, 1, 1
  ret { i8, [2 x i8] } %r
}
;>   ret { i8, [2 x i8] } { i8 0, [2 x i8] c"\00\05" }

define { <2 x i8>, <2 x i1> } @overflow_by_lane() {
  %r = call { <2 x i8>, <2 x i1> } @llvm.smul.with.overflow.v2i8(<2 x i8> <i8 16, i8 -16>, <2 x i8> splat (i8 8))
  ret { <2 x i8>, <2 x i1> } %r
}
;>   ret { <2 x i8>, <2 x i1> } { <2 x i8> splat (i8 -128), <2 x i1> <i1 true, i1 false> }

define float @ordered_reduction() {
  %r = call float @llvm.vector.reduce.fadd.v2f32(float 16777216.0, <2 x float> <float 1.0, float 1.0>)
  ret float %r
}
;>   ret float 0x4170000000000000

define double @exact_power() {
  %r = call double @pow(double 2.5, double 3.0)
  ret double %r
}
;>   %r = call double @pow(double 2.500000e+00, double 3.000000e+00)
;>   ret double 1.562500e+01

define float @certainly_rounded() {
  %r = call float @sinf(float 1.0)
  ret float %r
}
;>   %r = call float @sinf(float 1.000000e+00)
;>   ret float 0x3FEAED5480000000

define double @sets_errno() {
  %r = call double @sqrt(double -1.0)
  ret double %r
}
;> unchanged

define double @not_the_library() {
  %r = call double @sqrt(double 4.0) nobuiltin
  ret double %r
}
;> unchanged

declare double @pow(double, double)
declare double @sqrt(double)
declare float @sinf(float)
