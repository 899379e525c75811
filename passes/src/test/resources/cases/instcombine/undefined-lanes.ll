; LLVM release 14

; Here an undefined mask lane gives undef, which the lane of %a, being perhaps poison, does not refine.
define <2 x i8> @almost_the_identity(<2 x i8> %a) {
  %r = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>
  ret <2 x i8> %r
}
;>   %r = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 undef>
;>   ret <2 x i8> %r
