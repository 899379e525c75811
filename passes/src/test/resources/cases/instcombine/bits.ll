; Folds that look at whole expressions: demanded bits, other widths, merged tests and reversals.
target datalayout = "e-n8:16:32:64"

define i32 @undemanded_operand(i32 %x, i32 %y) {
  %high = shl i32 %y, 8
  %sum = add i32 %x, %high
  %r = and i32 %sum, 255
  ret i32 %r
}
;>   %r = and i32 %x, 255
;>   ret i32 %r

; Without the mask the sum may overflow.
define i32 @flags_go_with_the_bits(i32 %x, i32 %y) {
  %small = and i32 %x, 65535
  %sum = add nsw i32 %small, %y
  %r = and i32 %sum, 255
  ret i32 %r
}
;>   %sum = add i32 %x, %y
;>   %r = and i32 %sum, 255
;>   ret i32 %r

define i32 @shared_step_is_bypassed(i32 %x) {
  %marked = xor i32 %x, 256
  call void @use(i32 %marked)
  %r = shl i32 %marked, 24
  ret i32 %r
}
;>   %marked = xor i32 %x, 256
;>   call void @use(i32 %marked)
;>   %r = shl i32 %x, 24
;>   ret i32 %r

define i1 @compare_ignores_low_bits(i32 %x, i32 %y) {
  %low = and i32 %y, 7
  %mixed = xor i32 %x, %low
  %r = icmp ult i32 %mixed, 64
  ret i1 %r
}
;>   %r = icmp ult i32 %x, 64
;>   ret i1 %r

define i8 @narrower(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %half = lshr i32 %x, 1
  %product = mul i32 %half, %y
  %r = trunc i32 %product to i8
  ret i8 %r
}
;>   %1 = lshr i8 %a, 1
;>   %r = mul i8 %1, %b
;>   ret i8 %r

; -128 / -1 is undefined only in the narrow type.
define i8 @division_stays_wide(i8 %a, i8 %b) {
  %x = sext i8 %a to i32
  %y = sext i8 %b to i32
  %quotient = sdiv i32 %x, %y
  %r = trunc i32 %quotient to i8
  ret i8 %r
}
;> unchanged

define i64 @wider(i64 %a, i64 %b) {
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %sum = add i32 %x, %y
  %part = lshr i32 %sum, 4
  %r = zext i32 %part to i64
  ret i64 %r
}
;>   %sum = add i64 %a, %b
;>   %part = lshr i64 %sum, 4
;>   %r = and i64 %part, 268435455
;>   ret i64 %r

define i1 @between(i32 %x) {
  %above = icmp sgt i32 %x, 47
  %below = icmp slt i32 %x, 58
  %r = select i1 %above, i1 %below, i1 false
  ret i1 %r
}
;>   %1 = add i32 %x, -48
;>   %r = icmp ult i32 %1, 10
;>   ret i1 %r

define i1 @either_case(i8 %c) {
  %fromUpper = add i8 %c, -65
  %upper = icmp ult i8 %fromUpper, 26
  %fromLower = add i8 %c, -97
  %lower = icmp ult i8 %fromLower, 26
  %r = or i1 %upper, %lower
  ret i1 %r
}
;>   %1 = and i8 %c, -33
;>   %2 = add i8 %1, -65
;>   %r = icmp ult i8 %2, 26
;>   ret i1 %r

; %other must still hide the poison of %x.
define i1 @nested_short_circuit(i1 %other, i32 %x) {
  %above = icmp ugt i32 %x, 4
  %first = select i1 %other, i1 %above, i1 false
  %below = icmp ult i32 %x, 6
  %r = select i1 %first, i1 %below, i1 false
  ret i1 %r
}
;>   %1 = icmp eq i32 %x, 5
;>   %r = select i1 %other, i1 %1, i1 false
;>   ret i1 %r

define i1 @two_bit_tests(i32 %x) {
  %bit = and i32 %x, 4
  %set = icmp ne i32 %bit, 0
  %positive = icmp sgt i32 %x, -1
  %r = and i1 %set, %positive
  ret i1 %r
}
;>   %1 = and i32 %x, -2147483644
;>   %r = icmp eq i32 %1, 4
;>   ret i1 %r

define i1 @in_just_one(i32 %x) {
  %a = icmp ult i32 %x, 5
  %b = icmp ult i32 %x, 6
  %r = xor i1 %a, %b
  ret i1 %r
}
;>   %r = icmp eq i32 %x, 5
;>   ret i1 %r

define i1 @zero_or_infinite(float %x) {
  %zero = fcmp oeq float %x, 0.0
  %size = call float @llvm.fabs.f32(float %x)
  %infinite = fcmp oeq float %size, 0x7FF0000000000000
  %r = or i1 %zero, %infinite
  ret i1 %r
}
;>   %r = call i1 @llvm.is.fpclass.f32(float %x, i32 612)
;>   ret i1 %r

define i32 @swapped_bytes(i32 %x) {
  %b0 = shl i32 %x, 24
  %up = shl i32 %x, 8
  %b1 = and i32 %up, u0xFF0000
  %down = lshr i32 %x, 8
  %b2 = and i32 %down, u0xFF00
  %b3 = lshr i32 %x, 24
  %high = or i32 %b0, %b1
  %most = or i32 %high, %b2
  %r = or i32 %most, %b3
  ret i32 %r
}
;>   %r = call i32 @llvm.bswap.i32(i32 %x)
;>   ret i32 %r

define i4 @reversed_bits(i4 %x) {
  %odd = and i4 %x, 5
  %up = shl i4 %odd, 1
  %down = lshr i4 %x, 1
  %even = and i4 %down, 5
  %pairs = or i4 %up, %even
  %r = call i4 @llvm.fshl.i4(i4 %pairs, i4 %pairs, i4 2)
  ret i4 %r
}
;>   %r = call i4 @llvm.bitreverse.i4(i4 %x)
;>   ret i4 %r

declare void @use(i32)

define i1 @quotient_is(i32 %x) {
  %q = sdiv i32 %x, -10
  %r = icmp eq i32 %q, 3
  ret i1 %r
}
;>   %1 = add i32 %x, 39
;>   %r = icmp ult i32 %1, 10
;>   ret i1 %r

define i1 @exact_shift_is(i32 %x) {
  %q = ashr exact i32 %x, 2
  %r = icmp ne i32 %q, -3
  ret i1 %r
}
;>   %r = icmp ne i32 %x, -12
;>   ret i1 %r

define i1 @product_without_wrap(i8 %x) {
  %p = mul nsw i8 %x, -5
  %r = icmp slt i8 %p, 21
  ret i1 %r
}
;>   %r = icmp sgt i8 %x, -5
;>   ret i1 %r

define i1 @shifted_out(i8 %n) {
  %v = shl i8 12, %n
  %r = icmp eq i8 %v, 0
  ret i1 %r
}
;>   %r = icmp ugt i8 %n, 5
;>   ret i1 %r

; 16777217 rounds down to the bound.
define i1 @rounded_integer(i32 %x) {
  %f = sitofp i32 %x to float
  %r = fcmp ogt float %f, 16777216.0
  ret i1 %r
}
;>   %r = icmp sgt i32 %x, 16777217
;>   ret i1 %r

define i1 @infinite_by_its_bits(float %x) {
  %bits = bitcast float %x to i32
  %r = icmp eq i32 %bits, u0x7F800000
  ret i1 %r
}
;>   %r = fcmp oeq float %x, 0x7FF0000000000000
;>   ret i1 %r

define i1 @cannot_overflow(i8 range(i8 0, 10) %x, i8 range(i8 0, 10) %y) {
  %pair = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 %y)
  %r = extractvalue { i8, i1 } %pair, 1
  ret i1 %r
}
;>   ret i1 false

define i8 @cannot_saturate(i8 range(i8 10, 20) %x, i8 range(i8 0, 10) %y) {
  %r = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  ret i8 %r
}
;>   %r = sub nuw nsw i8 %x, %y
;>   ret i8 %r

; The inner select is both an and and an or, and must be read as one of them throughout.
define i1 @select_of_true_and_false(i8 %x) {
  %small = icmp ult i8 %x, 3
  %same = select i1 %small, i1 true, i1 false
  %large = icmp sgt i8 %x, 2
  %r = select i1 %same, i1 true, i1 %large
  ret i1 %r
}
;>   %r = icmp sgt i8 %x, -1
;>   ret i1 %r

define i1 @equal_in_both_halves(i32 %x, i32 %y) {
  %xLow = trunc i32 %x to i16
  %yLow = trunc i32 %y to i16
  %low = icmp eq i16 %xLow, %yLow
  %xHigh = lshr i32 %x, 16
  %yHigh = lshr i32 %y, 16
  %high = icmp eq i32 %xHigh, %yHigh
  %r = and i1 %low, %high
  ret i1 %r
}
;>   %r = icmp eq i32 %x, %y
;>   ret i1 %r

define <2 x i1> @range_and_mask(<2 x i32> %x) {
  %moved = add <2 x i32> %x, <i32 128, i32 poison>
  %fits = icmp ult <2 x i32> %moved, splat (i32 256)
  %bit = and <2 x i32> %x, splat (i32 4096)
  %clear = icmp eq <2 x i32> %bit, zeroinitializer
  %r = and <2 x i1> %fits, %clear
  ret <2 x i1> %r
}
;>   %r = icmp ult <2 x i32> %x, splat (i32 128)
;>   ret <2 x i1> %r
