; LLVM release 22

define i8 @negation_reaches_the_leaves(i1 %c, i8 %a, i8 %b, i8 %d) {
  %difference = sub i8 %a, %b
  %product = mul i8 %d, 3
  %chosen = select i1 %c, i8 %difference, i8 %product
  %r = sub i8 0, %chosen
  ret i8 %r
}
;>   %1 = sub i8 %b, %a
;>   %2 = mul i8 %d, -3
;>   %r = select i1 %c, i8 %1, i8 %2
;>   ret i8 %r

define i8 @inversion_turns_maximum_to_minimum(i8 %a, i8 %b) {
  %x = xor i8 %a, -1
  %y = add i8 %b, 9
  %greater = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  %r = xor i8 %greater, -1
  ret i8 %r
}
;>   %1 = sub i8 -10, %b
;>   %r = call i8 @llvm.smin.i8(i8 %a, i8 %1)
;>   ret i8 %r

define i8 @constants_meet(i8 %a, i8 %b) {
  %x = mul i8 %a, 3
  %y = mul i8 %b, 7
  %r = mul i8 %x, %y
  ret i8 %r
}
;>   %1 = mul i8 %a, %b
;>   %r = mul i8 %1, 21
;>   ret i8 %r

define i8 @common_factor(i8 %a, i8 %b, i8 %k) {
  %x = mul i8 %a, %k
  %y = mul i8 %k, %b
  %r = sub i8 %x, %y
  ret i8 %r
}
;>   %1 = sub i8 %a, %b
;>   %r = mul i8 %k, %1
;>   ret i8 %r

define i1 @boolean_tree(i1 %c, i1 %a, i1 %b) {
  %not = xor i1 %c, true
  %left = and i1 %not, %a
  %right = select i1 %c, i1 %b, i1 false
  %r = select i1 %left, i1 true, i1 %right
  ret i1 %r
}
;>   %r = select i1 %c, i1 %b, i1 %a
;>   ret i1 %r

define i8 @special_case_needs_the_flag_gone(i8 %a) {
  %top = icmp eq i8 %a, 127
  %next = add nsw i8 %a, 1
  %r = select i1 %top, i8 -128, i8 %next
  ret i8 %r
}
;>   %next = add i8 %a, 1
;>   ret i8 %next

define i8 @operation_into_arms(i1 %c) {
  %chosen = select i1 %c, i8 4, i8 10
  %r = udiv i8 100, %chosen
  ret i8 %r
}
;>   %r = select i1 %c, i8 25, i8 10
;>   ret i8 %r

define i8 @freeze_moves_to_the_source(i8 %a) {
  %sum = add nsw i8 %a, 5
  %r = freeze i8 %sum
  ret i8 %r
}
;>   %1 = freeze i8 %a
;>   %sum = add i8 %1, 5
;>   ret i8 %sum

define i1 @twins(i8 %a, i8 %b) {
  %x = mul i8 %a, %b
  %y = mul i8 %b, %a
  %r = icmp ult i8 %x, %y
  ret i1 %r
}
;>   ret i1 false

define i1 @computed_low_mask(i8 %a, i8 %n) {
  %mask = lshr i8 63, %n
  %kept = and i8 %mask, %a
  %r = icmp eq i8 %kept, %a
  ret i1 %r
}
;>   %mask = lshr i8 63, %n
;>   %r = icmp ule i8 %a, %mask
;>   ret i1 %r
