; LLVM release 22

declare void @keep(i8)
declare void @llvm.assume(i1)
declare { i4, i1 } @llvm.umul.with.overflow.i4(i4, i4)
declare i8 @llvm.smax.i8(i8, i8)
declare i8 @llvm.smin.i8(i8, i8)

define i8 @at_most_the_predecessor(i8 %n, i8 %end) {
  %in = icmp slt i8 %n, %end
  %last = add nsw i8 %end, -1
  %r = select i1 %in, i8 %n, i8 %last
  ret i8 %r
}
;>   %1 = add nsw i8 %end, -1
;>   %r = call i8 @llvm.smin.i8(i8 %n, i8 %1)
;>   ret i8 %r

define i8 @at_least_the_successor(i8 %n, i8 %floor) {
  %above = icmp sgt i8 %n, %floor
  %first = add nsw i8 %floor, 1
  %r = select i1 %above, i8 %n, i8 %first
  ret i8 %r
}
;>   %1 = add nsw i8 %floor, 1
;>   %r = call i8 @llvm.smax.i8(i8 %n, i8 %1)
;>   ret i8 %r

define i8 @at_least_the_unsigned_successor(i8 %n, i8 %floor) {
  %above = icmp ugt i8 %n, %floor
  %first = add nuw i8 %floor, 1
  %r = select i1 %above, i8 %n, i8 %first
  ret i8 %r
}
;>   %1 = add nuw i8 %floor, 1
;>   %r = call i8 @llvm.umax.i8(i8 %n, i8 %1)
;>   ret i8 %r

define i8 @predecessor_may_wrap(i8 %n, i8 %end) {
  %in = icmp slt i8 %n, %end
  %last = add i8 %end, -1
  %r = select i1 %in, i8 %n, i8 %last
  ret i8 %r
}
;> unchanged

define i8 @clamp_of_shared_sum(i8 %n) {
  %sum = add nuw i8 %n, 9
  call void @keep(i8 %sum)
  %low = icmp ult i8 %sum, 100
  %r = select i1 %low, i8 %sum, i8 100
  ret i8 %r
}
;>   %sum = add nuw i8 %n, 9
;>   call void @keep(i8 %sum)
;>   %r = call i8 @llvm.umin.i8(i8 %sum, i8 100)
;>   ret i8 %r

define i8 @greater_extension(i3 %n) {
  %z = zext i3 %n to i8
  %s = sext i3 %n to i8
  %r = call i8 @llvm.smax.i8(i8 %s, i8 %z)
  ret i8 %r
}
;>   %r = zext i3 %n to i8
;>   ret i8 %r

define i8 @lesser_extension(i3 %n) {
  %z = zext i3 %n to i8
  %s = sext i3 %n to i8
  %r = call i8 @llvm.smin.i8(i8 %s, i8 %z)
  ret i8 %r
}
;>   %s = sext i3 %n to i8
;>   ret i8 %s

define half @clamp_after_conversion(i8 %n) {
  %capped = call i8 @llvm.smin.i8(i8 %n, i8 90)
  %f = sitofp i8 %capped to half
  %low = icmp slt i8 %n, 4
  %r = select i1 %low, half 4.0, half %f
  ret half %r
}
;>   %1 = call i8 @llvm.smax.i8(i8 %n, i8 4)
;>   %2 = call i8 @llvm.smin.i8(i8 %1, i8 90)
;>   %r = sitofp i8 %2 to half
;>   ret half %r

define half @cap_after_conversion(i8 %n) {
  %f = uitofp i8 %n to half
  %high = icmp ugt i8 %n, 40
  %r = select i1 %high, half 40.0, half %f
  ret half %r
}
;>   %1 = call i8 @llvm.umin.i8(i8 %n, i8 40)
;>   %r = uitofp nneg i8 %1 to half
;>   ret half %r

define i8 @merge_with_constant(i8 %v, i8 %m) {
  %d = xor i8 %v, 77
  %n = xor i8 %m, -1
  %t = and i8 %d, %n
  %r = xor i8 %t, %v
  ret i8 %r
}
;>   %d = xor i8 %v, 77
;>   %1 = and i8 %d, %m
;>   %r = xor i8 %1, 77
;>   ret i8 %r

define i1 @maximum_reaches_bound(i8 %a, i8 %b, i8 %bound) {
  %known = icmp sge i8 %a, %bound
  call void @llvm.assume(i1 %known)
  %m = call i8 @llvm.smax.i8(i8 %b, i8 %a)
  %r = icmp slt i8 %m, %bound
  ret i1 %r
}
;>   %known = icmp sge i8 %a, %bound
;>   call void @llvm.assume(i1 %known)
;>   ret i1 false

define i1 @odd_step_shares_no_low_bit(i8 %n) {
  %next = add i8 %n, 13
  %both = and i8 %next, %n
  %r = icmp ne i8 %both, 5
  ret i1 %r
}
;>   ret i1 true

define i1 @odd_step_sets_low_bit(i8 %n, i8 %k) {
  %odd = or i8 %k, 1
  %next = sub i8 %n, %odd
  %any = or i8 %next, %n
  %r = icmp eq i8 %any, 6
  ret i1 %r
}
;>   ret i1 false

define i1 @even_step_may_share_it(i8 %n) {
  %next = add i8 %n, 12
  %both = and i8 %next, %n
  %r = icmp ne i8 %both, 5
  ret i1 %r
}
;> unchanged

define i1 @length_is_not_negative(i8 %begin, i8 %end) {
  %ordered = icmp sle i8 %begin, %end
  call void @llvm.assume(i1 %ordered)
  %length = sub nsw i8 %end, %begin
  %r = icmp sgt i8 %length, -7
  ret i1 %r
}
;>   %ordered = icmp sle i8 %begin, %end
;>   call void @llvm.assume(i1 %ordered)
;>   ret i1 true

define i1 @backwards_length_is_not_positive(i8 %begin, i8 %end) {
  %ordered = icmp sle i8 %begin, %end
  call void @llvm.assume(i1 %ordered)
  %length = sub nsw i8 %begin, %end
  %r = icmp slt i8 %length, 7
  ret i1 %r
}
;>   %ordered = icmp sle i8 %begin, %end
;>   call void @llvm.assume(i1 %ordered)
;>   ret i1 true

define i1 @different_rows_meet(i4 %row, i4 %pitch) {
  %other = xor i4 %row, 2
  %a = mul nuw i4 %pitch, %row
  %b = mul nuw i4 %pitch, %other
  %r = icmp ne i4 %a, %b
  ret i1 %r
}
;>   %r = icmp ne i4 %pitch, 0
;>   ret i1 %r

define i1 @less_than_a_step(i8 %i, i8 %j) {
  %a = and i8 %i, -8
  %b = shl i8 %j, 3
  %inside = add nsw i8 %b, -6
  %r = icmp slt i8 %inside, %a
  ret i1 %r
}
;>   %a = and i8 %i, -8
;>   %b = shl i8 %j, 3
;>   %r = icmp sle i8 %b, %a
;>   ret i1 %r

define i1 @a_whole_step(i8 %i, i8 %j) {
  %a = and i8 %i, -8
  %b = shl i8 %j, 3
  %next = add nuw i8 %b, 8
  %r = icmp ugt i8 %next, %a
  ret i1 %r
}
;>   %a = and i8 %i, -8
;>   %b = shl i8 %j, 3
;>   %r = icmp uge i8 %b, %a
;>   ret i1 %r

define i1 @more_than_a_step(i8 %i, i8 %j) {
  %a = and i8 %i, -8
  %b = shl i8 %j, 3
  %next = add nuw i8 %b, 16
  %r = icmp ugt i8 %next, %a
  ret i1 %r
}
;> unchanged

define i1 @same_tag_on_both(i8 %a, i8 %b) {
  %x = or disjoint i8 %a, 16
  %y = or disjoint i8 %b, 18
  %r = icmp slt i8 %x, %y
  ret i1 %r
}
;>   %1 = or disjoint i8 %b, 2
;>   %r = icmp slt i8 %a, %1
;>   ret i1 %r

define i1 @two_masks_agree(i8 %v) {
  %a = and i8 %v, 60
  call void @keep(i8 %a)
  %b = and i8 %v, 15
  %r = icmp eq i8 %a, %b
  ret i1 %r
}
;>   %a = and i8 %v, 60
;>   call void @keep(i8 %a)
;>   %1 = and i8 %v, 51
;>   %r = icmp eq i8 %1, 0
;>   ret i1 %r

define i1 @product_and_negation(i8 %n) {
  %p = mul i8 %n, 7
  %q = mul i8 %n, -7
  %both = and i8 %p, %q
  %r = icmp slt i8 %both, 0
  ret i1 %r
}
;>   %p = mul i8 %n, 7
;>   %r = icmp eq i8 %p, -128
;>   ret i1 %r

define i1 @all_zero_around_short_circuit(i8 %a, i8 %b, i1 %c) {
  %x = icmp eq i8 %a, 0
  %first = select i1 %x, i1 %c, i1 false
  %y = icmp eq i8 %b, 0
  %r = and i1 %y, %first
  ret i1 %r
}
;>   %1 = or i8 %a, %b
;>   %2 = icmp eq i8 %1, 0
;>   %r = select i1 %2, i1 %c, i1 false
;>   ret i1 %r

define i1 @negative_and_above_a_size(i8 %n, i8 %raw) {
  %size = lshr i8 %raw, 1
  %over = icmp sge i8 %n, %size
  %negative = icmp slt i8 %n, 0
  %r = select i1 %over, i1 %negative, i1 false
  ret i1 %r
}
;>   ret i1 false

define i1 @above_a_size_or_positive(i8 %n, i8 %raw) {
  %size = lshr i8 %raw, 1
  %over = icmp sgt i8 %n, %size
  %positive = icmp sgt i8 %n, 0
  %r = select i1 %over, i1 true, i1 %positive
  ret i1 %r
}
;>   %r = icmp sgt i8 %n, 0
;>   ret i1 %r

define i1 @guarded_overflow(i4 %count, i4 %size) {
  %some = icmp ne i4 %count, 0
  %p = call { i4, i1 } @llvm.umul.with.overflow.i4(i4 %count, i4 %size)
  %o = extractvalue { i4, i1 } %p, 1
  %r = select i1 %some, i1 %o, i1 false
  ret i1 %r
}
;>   %1 = freeze i4 %size
;>   %2 = call { i4, i1 } @llvm.umul.with.overflow.i4(i4 %count, i4 %1)
;>   %r = extractvalue { i4, i1 } %2, 1
;>   ret i1 %r

define i1 @either_is_set(ptr %head, ptr %tail) {
  %a = ptrtoint ptr %head to i64
  %b = ptrtoint ptr %tail to i64
  %any = or i64 %a, %b
  %r = icmp ne i64 %any, 0
  ret i1 %r
}
;>   %1 = icmp ne ptr %head, null
;>   %2 = icmp ne ptr %tail, null
;>   %r = or i1 %1, %2
;>   ret i1 %r

define half @old_negation_of_new(half %v) {
  %n = fneg half %v
  %r = fsub half -0.0, %n
  ret half %r
}
;>   ret half %v

define i8 @clear_if_odd(i8 %v) {
  %odd = trunc i8 %v to i1
  %even = and i8 %v, -2
  %r = select i1 %odd, i8 %even, i8 %v
  ret i8 %r
}
;>   %r = and i8 %v, -2
;>   ret i8 %r

define i8 @flag_picks_neighbour(i8 %flag) {
  %set = trunc nuw i8 %flag to i1
  %r = select i1 %set, i8 21, i8 20
  ret i8 %r
}
;>   %r = add i8 %flag, 20
;>   ret i8 %r

define i8 @flag_toggles_bit(i8 %flag, i8 %v) {
  %set = trunc nuw i8 %flag to i1
  %other = xor i8 %v, 32
  %r = select i1 %set, i8 %other, i8 %v
  ret i8 %r
}
;>   %1 = shl i8 %flag, 5
;>   %r = xor i8 %v, %1
;>   ret i8 %r

define i8 @stage_of_barrel_shifter(i8 %v, i8 %amount) {
  %bit = and i8 %amount, 4
  %clear = icmp eq i8 %bit, 0
  %moved = shl i8 %v, 4
  %r = select i1 %clear, i8 %v, i8 %moved
  ret i8 %r
}
;>   %bit = and i8 %amount, 4
;>   %r = shl i8 %v, %bit
;>   ret i8 %r

define i8 @rotate_by_narrow_amount(i8 %v, i5 %n) {
  %none = icmp eq i5 %n, 0
  %rest = sub i5 8, %n
  %up = zext i5 %n to i8
  %down = zext i5 %rest to i8
  %high = shl i8 %v, %up
  %low = lshr i8 %v, %down
  %both = or i8 %high, %low
  %r = select i1 %none, i8 %v, i8 %both
  ret i8 %r
}
;>   %up = zext i5 %n to i8
;>   %r = call i8 @llvm.fshl.i8(i8 %v, i8 %v, i8 %up)
;>   ret i8 %r

define i1 @neither_idle_nor(i1 %busy, i1 %late) {
  %idle = xor i1 %busy, true
  %either = select i1 %idle, i1 true, i1 %late
  %r = xor i1 %either, true
  ret i1 %r
}
;>   %1 = xor i1 %late, true
;>   %r = select i1 %busy, i1 %1, i1 false
;>   ret i1 %r

define i1 @choice_asked_last(i1 %mode, i1 %on, i1 %off) {
  %plain = xor i1 %mode, true
  %a = select i1 %on, i1 %mode, i1 false
  %b = select i1 %off, i1 %plain, i1 false
  %r = select i1 %a, i1 true, i1 %b
  ret i1 %r
}
;>   %1 = freeze i1 %mode
;>   %r = select i1 %1, i1 %on, i1 %off
;>   ret i1 %r

define i16 @flag_is_one(i8 range(i8 0, 2) %flag) {
  %set = icmp eq i8 %flag, 1
  %r = zext i1 %set to i16
  ret i16 %r
}
;>   %r = zext nneg i8 %flag to i16
;>   ret i16 %r

define i8 @room_in_whole_words(i8 %used) {
  %left = sub i8 99, %used
  %words = and i8 %left, -4
  %r = sub i8 10, %words
  ret i8 %r
}
;>   %1 = and i8 %used, -4
;>   %r = add i8 %1, -86
;>   ret i8 %r

define <2 x i16> @interleave_bits(<2 x half> %a, <2 x half> %b) {
  %x = bitcast <2 x half> %a to <2 x i16>
  %y = bitcast <2 x half> %b to <2 x i16>
  %r = shufflevector <2 x i16> %x, <2 x i16> %y, <2 x i32> <i32 2, i32 1>
  ret <2 x i16> %r
}
;>   %1 = shufflevector <2 x half> %a, <2 x half> %b, <2 x i32> <i32 2, i32 1>
;>   %r = bitcast <2 x half> %1 to <2 x i16>
;>   ret <2 x i16> %r

define i8 @sign_of_small_remainder(i8 %n) {
  %rest = srem i8 %n, 4
  %moved = ashr i8 %rest, 3
  %r = and i8 %moved, 12
  ret i8 %r
}
;>   %rest = srem i8 %n, 4
;>   %r = and i8 %rest, 12
;>   ret i8 %r

define <2 x i8> @halves_of_a_mask(i1 %c) {
  %mask = sext i1 %c to i16
  %halves = bitcast i16 %mask to <2 x i8>
  %r = ashr <2 x i8> %halves, splat (i8 5)
  ret <2 x i8> %r
}
;>   %mask = sext i1 %c to i16
;>   %halves = bitcast i16 %mask to <2 x i8>
;>   ret <2 x i8> %halves
