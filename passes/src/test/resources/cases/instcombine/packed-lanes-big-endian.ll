; The high bits of an integer are its first lane.
target datalayout = "E"

define i16 @unpack(<2 x i32> %v) {
  %all = bitcast <2 x i32> %v to i64
  %down = lshr i64 %all, 48
  %part = trunc i64 %down to i16
  ret i16 %part
}
;>   %1 = bitcast <2 x i32> %v to <4 x i16>
;>   %part = extractelement <4 x i16> %1, i64 0
;>   ret i16 %part

define i8 @unpack_from_lane(<2 x i32> %v) {
  %lane = extractelement <2 x i32> %v, i32 1
  %down = lshr i32 %lane, 8
  %part = trunc i32 %down to i8
  ret i8 %part
}
;>   %1 = bitcast <2 x i32> %v to <8 x i8>
;>   %part = extractelement <8 x i8> %1, i64 6
;>   ret i8 %part

define <4 x i8> @pack(i8 %a, i8 %b) {
  %low = zext i8 %a to i32
  %wide = zext i8 %b to i32
  %high = shl i32 %wide, 16
  %both = or i32 %low, %high
  %r = bitcast i32 %both to <4 x i8>
  ret <4 x i8> %r
}
;>   %1 = insertelement <4 x i8> zeroinitializer, i8 %b, i64 1
;>   %r = insertelement <4 x i8> %1, i8 %a, i64 3
;>   ret <4 x i8> %r

define <2 x i8> @low_halves(<2 x i16> %x) {
  %v = bitcast <2 x i16> %x to <4 x i8>
  %r = shufflevector <4 x i8> %v, <4 x i8> poison, <2 x i32> <i32 1, i32 3>
  ret <2 x i8> %r
}
;>   %r = trunc <2 x i16> %x to <2 x i8>
;>   ret <2 x i8> %r
