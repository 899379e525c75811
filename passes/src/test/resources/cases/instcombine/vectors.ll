; LLVM release 22

define <vscale x 2 x double> @cast_of_scalable_splat() {
  %r = sitofp <vscale x 2 x i16> splat (i16 -12) to <vscale x 2 x double>
  ret <vscale x 2 x double> %r
}
;>   ret <vscale x 2 x double> splat (double -1.200000e+01)

define <vscale x 2 x half> @narrowed_with_exact_splat(<vscale x 2 x half> %v) {
  %wide = fpext <vscale x 2 x half> %v to <vscale x 2 x float>
  %product = fmul ninf <vscale x 2 x float> %wide, splat (float 0.75)
  %r = fptrunc <vscale x 2 x float> %product to <vscale x 2 x half>
  ret <vscale x 2 x half> %r
}
;>   %r = fmul <vscale x 2 x half> %v, splat (half 0xH3A00)
;>   ret <vscale x 2 x half> %r

define half @inexact_constant_stays_wide(half %v) {
  %wide = fpext half %v to float
  %product = fmul float %wide, 4097.0
  %r = fptrunc float %product to half
  ret half %r
}
;> unchanged

define <3 x i8> @inserts_become_a_shuffle(<3 x i8> %a, <3 x i8> %b) {
  %x = extractelement <3 x i8> %b, i32 2
  %y = extractelement <3 x i8> %a, i32 0
  %first = insertelement <3 x i8> %a, i8 %x, i32 0
  %r = insertelement <3 x i8> %first, i8 %y, i32 1
  ret <3 x i8> %r
}
;>   %r = shufflevector <3 x i8> %b, <3 x i8> %a, <3 x i32> <i32 2, i32 3, i32 5>
;>   ret <3 x i8> %r

define <4 x i8> @inserts_become_a_splat(i8 %x) {
  %a = insertelement <4 x i8> poison, i8 %x, i32 3
  %b = insertelement <4 x i8> %a, i8 %x, i32 1
  %c = insertelement <4 x i8> %b, i8 %x, i32 2
  %r = insertelement <4 x i8> %c, i8 %x, i32 0
  ret <4 x i8> %r
}
;>   %1 = insertelement <4 x i8> poison, i8 %x, i64 0
;>   %r = shufflevector <4 x i8> %1, <4 x i8> poison, <4 x i32> zeroinitializer
;>   ret <4 x i8> %r

define <2 x i8> @reversals_cancel_around_a_sum(<2 x i8> %a, <2 x i8> %b) {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %sum = add <2 x i8> %x, %y
  %r = shufflevector <2 x i8> %sum, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}
;>   %1 = add <2 x i8> %a, %b
;>   ret <2 x i8> %1

define <2 x i8> @unread_lane_of_a_divisor_may_be_zero(<2 x i8> %a, <2 x i8> %b) {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> zeroinitializer
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> zeroinitializer
  %r = udiv <2 x i8> %x, %y
  ret <2 x i8> %r
}
;> unchanged

define <2 x i8> @blend_of_shift_and_product(<2 x i8> %a) {
  %x = shl <2 x i8> %a, <i8 2, i8 1>
  %y = mul <2 x i8> %a, <i8 3, i8 5>
  %r = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}
;>   %r = mul <2 x i8> %a, <i8 4, i8 5>
;>   ret <2 x i8> %r

define i8 @one_lane_is_demanded(<2 x i8> %a, <2 x i8> %b, i8 %x) {
  %changed = insertelement <2 x i8> %a, i8 %x, i32 1
  %sum = add <2 x i8> %changed, %b
  %r = extractelement <2 x i8> %sum, i32 0
  ret i8 %r
}
;>   %sum = add <2 x i8> %a, %b
;>   %r = extractelement <2 x i8> %sum, i32 0
;>   ret i8 %r

define i8 @lane_of_a_scalar(i16 %x) {
  %lanes = bitcast i16 %x to <2 x i8>
  %r = extractelement <2 x i8> %lanes, i32 1
  ret i8 %r
}
;>   %1 = lshr i16 %x, 8
;>   %r = trunc nuw i16 %1 to i8
;>   ret i8 %r

define i8 @order_does_not_change_a_sum(<3 x i8> %a) {
  %turned = shufflevector <3 x i8> %a, <3 x i8> poison, <3 x i32> <i32 1, i32 2, i32 0>
  %r = call i8 @llvm.vector.reduce.add.v3i8(<3 x i8> %turned)
  ret i8 %r
}
;>   %r = call i8 @llvm.vector.reduce.add.v3i8(<3 x i8> %a)
;>   ret i8 %r

define { i8, i1 } @aggregate_put_back({ i8, i1 } %pair) {
  %a = extractvalue { i8, i1 } %pair, 0
  %b = extractvalue { i8, i1 } %pair, 1
  %half = insertvalue { i8, i1 } undef, i1 %b, 1
  %r = insertvalue { i8, i1 } %half, i8 %a, 0
  ret { i8, i1 } %r
}
;>   ret { i8, i1 } %pair

define <2 x i8> @inserted_lane_outlives_a_poison_condition(i1 %c) {
  %chosen = select i1 %c, <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>
  %r = insertelement <2 x i8> %chosen, i8 9, i32 0
  ret <2 x i8> %r
}
;> unchanged
