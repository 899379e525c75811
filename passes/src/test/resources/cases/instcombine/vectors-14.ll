; LLVM release 14

; Here an undefined mask lane gives undef, which the lane of %a, being perhaps poison, does not refine.
define <2 x i8> @almost_the_identity(<2 x i8> %a) {
  %r = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>
  ret <2 x i8> %r
}
;>   %r = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 undef>
;>   ret <2 x i8> %r

define <vscale x 2 x i16> @operand_is_an_expression(<vscale x 2 x i16> %a) {
  %r = xor <vscale x 2 x i16> %a, trunc (<vscale x 2 x i64> shufflevector (<vscale x 2 x i64> insertelement (<vscale x 2 x i64> undef, i64 65545, i32 0), <vscale x 2 x i64> undef, <vscale x 2 x i32> zeroinitializer) to <vscale x 2 x i16>)
  ret <vscale x 2 x i16> %r
}
;>   %r = xor <vscale x 2 x i16> %a, shufflevector (<vscale x 2 x i16> insertelement (<vscale x 2 x i16> poison, i16 9, i32 0), <vscale x 2 x i16> poison, <vscale x 2 x i32> zeroinitializer)
;>   ret <vscale x 2 x i16> %r
