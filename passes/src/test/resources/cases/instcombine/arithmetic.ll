; LLVM release 22

define i1 @constant_shifted_out(i8 %n) {
  %s = shl i8 44, %n
  %r = icmp eq i8 %s, 96
  ret i1 %r
}
;>   %r = icmp eq i8 %n, 3
;>   ret i1 %r

define i8 @computed_narrower(i8 %x, i8 %y, i8 %z) {
  %a = zext i8 %x to i32
  %b = sext i8 %y to i32
  %c = zext i8 %z to i32
  %m = mul i32 %a, %b
  %s = xor i32 %m, %c
  %r = trunc i32 %s to i8
  ret i8 %r
}
;>   %1 = mul i8 %x, %y
;>   %r = xor i8 %z, %1
;>   ret i8 %r

define i8 @common_factor(i8 %x, i8 %y, i8 %z) {
  %a = mul i8 %x, %y
  %b = mul i8 %z, %x
  %r = add i8 %a, %b
  ret i8 %r
}
;>   %1 = add i8 %y, %z
;>   %r = mul i8 %x, %1
;>   ret i8 %r

define i8 @fixed_point_times_one(i8 %x) {
  %r = call i8 @llvm.umul.fix.i8(i8 %x, i8 8, i32 3)
  ret i8 %r
}
;>   ret i8 %x

define { i8, i1 } @two_constants_added(i8 %x) {
  %a = add nuw i8 %x, 3
  %r = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %a, i8 40)
  ret { i8, i1 } %r
}
;>   %r = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 43)
;>   ret { i8, i1 } %r

define { float, i32 } @fraction_of_fraction(float %x) {
  %a = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %f = extractvalue { float, i32 } %a, 0
  %r = call { float, i32 } @llvm.frexp.f32.i32(float %f)
  ret { float, i32 } %r
}
;>   %a = call { float, i32 } @llvm.frexp.f32.i32(float %x)
;>   %r = insertvalue { float, i32 } %a, i32 0, 1
;>   ret { float, i32 } %r

define float @scaled_by_nothing(float %x) {
  %r = call float @llvm.ldexp.f32.i32(float %x, i32 0)
  ret float %r
}
;>   ret float %x

define float @squared(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 2)
  ret float %r
}
;> unchanged

define i8 @three_nots(i8 %x, i8 %y, i8 %z) {
  %a = xor i8 %x, -1
  %b = xor i8 %y, -1
  %c = xor i8 %z, -1
  %m = call i8 @llvm.smax.i8(i8 %a, i8 %b)
  %r = call i8 @llvm.umin.i8(i8 %m, i8 %c)
  ret i8 %r
}
;>   %1 = call i8 @llvm.smin.i8(i8 %x, i8 %y)
;>   %2 = call i8 @llvm.umax.i8(i8 %1, i8 %z)
;>   %r = xor i8 %2, -1
;>   ret i8 %r

define i8 @selected_nots(i1 %c, i8 %x, i8 %y) {
  %a = xor i8 %x, -1
  %b = xor i8 %y, -1
  %r = select i1 %c, i8 %a, i8 %b
  ret i8 %r
}
;>   %1 = select i1 %c, i8 %x, i8 %y
;>   %r = xor i8 %1, -1
;>   ret i8 %r

define i8 @terms_collect(i8 %x, i8 %y, i8 %z) {
  %a = mul i8 %x, 5
  %b = add i8 %a, %y
  %c = sub i8 %b, %z
  %d = shl i8 %x, 1
  %r = sub i8 %c, %d
  ret i8 %r
}
;>   %1 = mul i8 %x, 3
;>   %2 = add i8 %1, %y
;>   %r = sub i8 %2, %z
;>   ret i8 %r

define i1 @quotient_below(i8 %x) {
  %q = sdiv i8 %x, 7
  %r = icmp slt i8 %q, 3
  ret i1 %r
}
;>   %r = icmp slt i8 %x, 21
;>   ret i1 %r

define i1 @saturated_sum_above(i8 %x) {
  %q = call i8 @llvm.sadd.sat.i8(i8 %x, i8 9)
  %r = icmp sgt i8 %q, 20
  ret i1 %r
}
;>   %r = icmp sgt i8 %x, 11
;>   ret i1 %r

define i1 @shifted_constant_is_negative(i8 %n) {
  %s = shl i8 14, %n
  %r = icmp slt i8 %s, 0
  ret i1 %r
}
;> unchanged

define i8 @narrow_through_a_select(i1 %c, i8 %x, i8 %y) {
  %a = zext i8 %x to i32
  %b = zext i8 %y to i32
  %h = lshr i32 %a, 1
  %q = udiv i32 %b, %h
  %m = mul i32 %a, %b
  %s = select i1 %c, i32 %q, i32 %m
  %r = trunc i32 %s to i8
  ret i8 %r
}
;>   %h = lshr i8 %x, 1
;>   %q = udiv i8 %y, %h
;>   %m = mul i8 %x, %y
;>   %s = select i1 %c, i8 %q, i8 %m
;>   ret i8 %s

define i8 @shift_factored_out(i8 %x, i8 %y, i8 %z) {
  %a = or i8 %x, %y
  %b = or i8 %z, %x
  %r = and i8 %a, %b
  ret i8 %r
}
;>   %1 = and i8 %y, %z
;>   %r = or i8 %x, %1
;>   ret i8 %r

define i8 @factor_of_itself(i8 %x, i8 %y) {
  %a = add i8 %y, -1
  %b = mul i8 %a, %x
  %r = add i8 %b, %x
  ret i8 %r
}
;> unchanged

define i8 @distributed_over_xor(i8 %x, i8 %y, i8 %z) {
  %n = xor i8 %x, -1
  %m = and i8 %n, %z
  %o = xor i8 %m, %y
  %r = and i8 %o, %x
  ret i8 %r
}
;>   %r = and i8 %x, %y
;>   ret i8 %r

define i1 @both_sides_inverted(i8 %x, i8 %y, i8 %z) {
  %a = xor i8 %x, -1
  %b = xor i8 %y, -1
  %c = add i8 %b, %z
  %r = icmp slt i8 %a, %c
  ret i1 %r
}
;>   %1 = sub i8 %y, %z
;>   %r = icmp sgt i8 %x, %1
;>   ret i1 %r

define i8 @both_factors_negated(i1 %c, i8 %x, i8 %y, i8 %z) {
  %a = sub i8 0, %x
  %b = sub i8 %y, %z
  %r = mul i8 %a, %b
  ret i8 %r
}
;>   %1 = sub i8 %z, %y
;>   %r = mul i8 %x, %1
;>   ret i8 %r

define i8 @not_of_a_tree(i1 %c, i8 %x, i8 %y) {
  %a = xor i8 %x, -1
  %s = ashr i8 %a, %y
  %t = select i1 %c, i8 %s, i8 5
  %r = xor i8 %t, -1
  ret i8 %r
}
;>   %1 = ashr i8 %x, %y
;>   %r = select i1 %c, i8 %1, i8 -6
;>   ret i8 %r

define i8 @not_of_a_shared_compare(i8 %x, i8 %y, ptr %p) {
  %c = icmp ult i8 %x, %y
  %n = xor i1 %c, true
  store i1 %n, ptr %p
  %r = select i1 %c, i8 3, i8 %y
  ret i8 %r
}
;>   %c = icmp uge i8 %x, %y
;>   store i1 %c, ptr %p, align 1
;>   %r = select i1 %c, i8 %y, i8 3
;>   ret i8 %r

define i1 @overflow_as_a_range(i8 %x) {
  %p = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 %x, i8 5)
  %r = extractvalue { i8, i1 } %p, 1
  ret i1 %r
}
;>   %1 = add i8 %x, -26
;>   %r = icmp ult i8 %1, -51
;>   ret i1 %r

define { i8, i1 } @overflow_with_undef(i8 %x) {
  %r = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 undef)
  ret { i8, i1 } %r
}
;>   ret { i8, i1 } zeroinitializer

define i8 @equal_leaves_merge(i8 %x, i8 %y, i8 %z, i8 %w) {
  %a = and i8 %x, %y
  %b = and i8 %a, %z
  %c = and i8 %b, %w
  %r = and i8 %c, %x
  ret i8 %r
}
;>   %a = and i8 %x, %y
;>   %1 = and i8 %z, %w
;>   %r = and i8 %1, %a
;>   ret i8 %r

define i1 @arm_knows_the_condition(i8 %x, i1 %d) {
  %c = icmp ult i8 %x, 4
  %e = icmp ult i8 %x, 9
  %f = xor i1 %e, %d
  %r = select i1 %c, i1 %f, i1 %d
  ret i1 %r
}
;> unchanged

define i8 @arm_knows_the_value(i8 %x, i8 %y, i8 %z) {
  %c = icmp eq i8 %x, 1
  %m = mul i8 %x, %y
  %r = select i1 %c, i8 %m, i8 %z
  ret i8 %r
}
;>   %c = icmp eq i8 %x, 1
;>   %r = select i1 %c, i8 %y, i8 %z
;>   ret i8 %r

define float @first_power(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 1)
  ret float %r
}
;>   ret float %x

define i8 @later_users_take_the_freeze(i8 %x) {
  %f = freeze i8 %x
  %r = mul i8 %f, %x
  ret i8 %r
}
;>   %f = freeze i8 %x
;>   %r = mul i8 %f, %f
;>   ret i8 %r

define i8 @freeze_of_a_defined_value(i8 noundef %x) {
  %r = freeze i8 %x
  ret i8 %r
}
;>   ret i8 %x

define i8 @freeze_of_undef() {
  %r = freeze i8 undef
  ret i8 %r
}
;>   ret i8 0

define i1 @shifted_constant_is_never_small(i8 %n) {
  %s = shl i8 37, %n
  %r = icmp ult i8 %s, 6
  ret i1 %r
}
;>   ret i1 false

define i8 @two_masks_of_one_value(i8 %x) {
  %a = and i8 %x, 12
  %b = and i8 %x, 81
  %r = or i8 %a, %b
  ret i8 %r
}
;>   %r = and i8 %x, 93
;>   ret i8 %r

define i8 @or_absorbs_one_side(i8 %x, i8 %y) {
  %low = and i8 %x, 127
  %high = or i8 %y, 128
  %r = or i8 %low, %high
  ret i8 %r
}
;>   %1 = or i8 %y, %x
;>   %r = or i8 %1, -128
;>   ret i8 %r

define i8 @negated_under_a_shift(i8 %x, i8 %y, i8 %n) {
  %a = sub i8 0, %x
  %s = shl i8 %a, %n
  %r = mul i8 %s, -6
  ret i8 %r
}
;>   %1 = shl i8 %x, %n
;>   %r = mul i8 %1, 6
;>   ret i8 %r

define i8 @negated_in_an_arm(i1 %c, i8 %x) {
  %a = sub i8 0, %x
  %s = select i1 %c, i8 %a, i8 3
  %r = mul i8 %s, 7
  ret i8 %r
}
;>   %1 = mul i8 %x, -7
;>   %r = select i1 %c, i8 %1, i8 21
;>   ret i8 %r

define i16 @two_shared_masks_of_one_value(i16 %x, ptr %p, ptr %q) {
  %a = and i16 %x, 1539
  store i16 %a, ptr %p
  %b = and i16 %x, 16464
  store volatile i16 %b, ptr %q
  %r = or i16 %a, %b
  ret i16 %r
}
;>   %a = and i16 %x, 1539
;>   store i16 %a, ptr %p, align 2
;>   %b = and i16 %x, 16464
;>   store volatile i16 %b, ptr %q, align 2
;>   %r = and i16 %x, 18003
;>   ret i16 %r

define i8 @shared_shift_amount(i8 %x, i8 %y, i8 %n) {
  %a = shl i8 %x, %n
  %b = shl i8 %y, %n
  %r = sub i8 %a, %b
  ret i8 %r
}
;>   %1 = sub i8 %x, %y
;>   %r = shl i8 %1, %n
;>   ret i8 %r

define i8 @mask_over_an_inverted_part(i8 %x, i8 %y, i8 %z) {
  %either = or i8 %x, %z
  %part = and i8 %y, %x
  %n = xor i8 %part, -1
  %r = and i8 %n, %either
  ret i8 %r
}
;>   %either = or i8 %x, %z
;>   %part = and i8 %y, %x
;>   %r = xor i8 %part, %either
;>   ret i8 %r
