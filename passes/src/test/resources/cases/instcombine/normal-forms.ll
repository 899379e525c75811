declare void @keep(i8)

define i8 @exactly_one_of_two(i8 %a, i8 %b, i8 %c) {
  %ab = or i8 %a, %b
  %ac = or i8 %c, %a
  %not.ab = xor i8 %ab, -1
  %not.ac = xor i8 %ac, -1
  %only.c = and i8 %not.ab, %c
  %only.b = and i8 %b, %not.ac
  %r = or i8 %only.c, %only.b
  ret i8 %r
}
;>   %1 = xor i8 %a, -1
;>   %2 = xor i8 %b, %c
;>   %r = and i8 %1, %2
;>   ret i8 %r

; A majority has no formula that reads each input once.
define i8 @majority(i8 %a, i8 %b, i8 %c) {
  %both = and i8 %a, %b
  %differ = xor i8 %a, %b
  %decides = and i8 %differ, %c
  %r = xor i8 %both, %decides
  ret i8 %r
}
;> unchanged

define i8 @terms_cancel_at_a_distance(i8 %a, i8 %b, i8 %c, i8 %d) {
  %s1 = add i8 %a, %b
  %s2 = sub i8 %s1, %c
  %s3 = add i8 %s2, %d
  %s4 = add i8 %s3, %b
  call void @keep(i8 %s2)
  %r = sub i8 %s4, %s1
  ret i8 %r
}
;>   %s1 = add i8 %a, %b
;>   %s2 = sub i8 %s1, %c
;>   %s3 = add i8 %s2, %d
;>   call void @keep(i8 %s2)
;>   %r = sub i8 %s3, %a
;>   ret i8 %r

define i8 @divide_by_chosen_power(i8 %x, i8 %n, i1 %c) {
  %power = shl i8 4, %n
  %divisor = select i1 %c, i8 %power, i8 2
  %r = udiv i8 %x, %divisor
  ret i8 %r
}
;>   %1 = add i8 %n, 2
;>   %2 = select i1 %c, i8 %1, i8 1
;>   %r = lshr i8 %x, %2
;>   ret i8 %r

; A factor, unlike a divisor, may have been shifted out.
define i8 @multiply_by_power_or_zero(i8 %x, i8 %n) {
  %power = lshr i8 64, %n
  %r = mul i8 %x, %power
  ret i8 %r
}
;> unchanged

define <2 x i8> @divide_by_one_zero_lane(<2 x i8> %x) {
  %r = urem <2 x i8> %x, <i8 3, i8 0>
  ret <2 x i8> %r
}
;>   ret <2 x i8> poison
