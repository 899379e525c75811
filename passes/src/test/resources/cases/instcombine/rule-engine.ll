; What the engine adds to every rule.

declare void @keep(i8)
declare void @keep.lanes(<2 x i8>)

define <2 x i8> @lane_by_lane(<2 x i8> %x) {
  %a = udiv <2 x i8> %x, <i8 3, i8 5>
  %b = udiv <2 x i8> %a, <i8 7, i8 11>
  ret <2 x i8> %b
}
;>   %b = udiv <2 x i8> %x, <i8 21, i8 55>
;>   ret <2 x i8> %b

define <2 x i8> @one_lane_fails_the_guard(<2 x i8> %x) {
  %a = urem <2 x i8> %x, <i8 4, i8 5>
  ret <2 x i8> %a
}
;> unchanged

define <2 x i8> @flag_needs_every_lane(<2 x i8> %x) {
  %a = add nsw <2 x i8> %x, <i8 1, i8 100>
  %b = add nsw <2 x i8> %a, <i8 2, i8 100>
  ret <2 x i8> %b
}
;>   %b = add <2 x i8> %x, <i8 3, i8 -56>
;>   ret <2 x i8> %b

define <vscale x 2 x i8> @scalable_splat(<vscale x 2 x i8> %x) {
  %a = mul <vscale x 2 x i8> %x, splat (i8 8)
  ret <vscale x 2 x i8> %a
}
;>   %a = shl <vscale x 2 x i8> %x, splat (i8 3)
;>   ret <vscale x 2 x i8> %a

define <2 x i8> @undef_lane_that_dies(<2 x i8> %x, <2 x i8> %y) {
  %not.x = xor <2 x i8> %x, <i8 -1, i8 undef>
  %not.y = xor <2 x i8> %y, <i8 poison, i8 -1>
  %r = sub <2 x i8> %not.x, %not.y
  ret <2 x i8> %r
}
;>   %r = sub <2 x i8> %y, %x
;>   ret <2 x i8> %r

; The result would be %not, whose second lane is anything at all.
define <2 x i8> @undef_lane_that_would_live(<2 x i8> %x, <2 x i8> %y) {
  %not = xor <2 x i8> %x, <i8 -1, i8 undef>
  %a = and <2 x i8> %not, %y
  %either = or <2 x i8> %x, %y
  %neither = xor <2 x i8> %either, splat (i8 -1)
  %r = or <2 x i8> %a, %neither
  call void @keep.lanes(<2 x i8> %a)
  call void @keep.lanes(<2 x i8> %neither)
  ret <2 x i8> %r
}
;> unchanged

define i8 @one_operand_dies(i8 %x, i8 %y, i8 %z) {
  %a = mul i8 %y, %x
  %b = mul i8 %x, %z
  call void @keep(i8 %a)
  %r = add i8 %a, %b
  ret i8 %r
}
;>   %a = mul i8 %y, %x
;>   call void @keep(i8 %a)
;>   %1 = add i8 %y, %z
;>   %r = mul i8 %x, %1
;>   ret i8 %r

define i8 @no_operand_dies(i8 %x, i8 %y, i8 %z) {
  %a = mul i8 %y, %x
  %b = mul i8 %x, %z
  call void @keep(i8 %a)
  call void @keep(i8 %b)
  %r = add i8 %a, %b
  ret i8 %r
}
;> unchanged

define i16 @sources_of_two_widths(i8 %x, i4 %y) {
  %a = sext i8 %x to i16
  %b = sext i4 %y to i16
  %r = xor i16 %a, %b
  ret i16 %r
}
;> unchanged

define i200 @wider_than_a_long(i200 %x) {
  %a = shl i200 %x, 130
  %b = lshr i200 %a, 130
  ret i200 %b
}
;>   %b = and i200 %x, 1180591620717411303423
;>   ret i200 %b
