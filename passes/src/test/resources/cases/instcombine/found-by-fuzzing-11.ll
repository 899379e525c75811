; LLVM release 11

; This release has no constant for poison, yet lane 1 of %v may be poison where the result is undef.
define <2 x i8> @undef_lane_stays_undef(<2 x i8> %v) {
  %e = extractelement <2 x i8> %v, i32 0
  %r = insertelement <2 x i8> undef, i8 %e, i32 0
  ret <2 x i8> %r
}
;>   %r = shufflevector <2 x i8> %v, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>
;>   ret <2 x i8> %r
