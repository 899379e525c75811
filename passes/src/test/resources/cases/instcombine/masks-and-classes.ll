; LLVM release 22

declare void @keep(<2 x i8>)
declare <3 x i8> @llvm.umax.v3i8(<3 x i8>, <3 x i8>)
declare <2 x i8> @llvm.umax.v2i8(<2 x i8>, <2 x i8>)
declare { <2 x i8>, <2 x i1> } @llvm.umul.with.overflow.v2i8(<2 x i8>, <2 x i8>)
declare i32 @llvm.x86.sse2.cvttsd2si(<2 x double>)
declare i32 @llvm.x86.sse2.cvtsd2si(<2 x double>)

define i1 @has_all_high_bits(i8 %v, i8 %n, i8 %k) {
  %high = shl i8 -4, %n
  %mask = ashr i8 %high, %k
  %kept = and i8 %v, %mask
  %r = icmp eq i8 %kept, %mask
  ret i1 %r
}
;>   %high = shl i8 -4, %n
;>   %mask = ashr i8 %high, %k
;>   %r = icmp ule i8 %mask, %v
;>   ret i1 %r

define i1 @differs_in_no_high_bit(i8 %v, i8 %n) {
  %mask = shl i8 -4, %n
  %d = xor i8 %v, 90
  %kept = and i8 %d, %mask
  %r = icmp eq i8 %kept, 0
  ret i1 %r
}
;>   %mask = shl i8 -4, %n
;>   %1 = xor i8 %v, -89
;>   %r = icmp uge i8 %1, %mask
;>   ret i1 %r

define i1 @fills_up_low_mask(i8 %v, i8 %n) {
  %mask = lshr i8 63, %n
  %d = xor i8 %v, 90
  %all = or i8 %d, %mask
  %r = icmp ne i8 %all, -1
  ret i1 %r
}
;>   %mask = lshr i8 63, %n
;>   %1 = xor i8 %v, -91
;>   %r = icmp ugt i8 %1, %mask
;>   ret i1 %r

define i1 @mask_with_a_hole(i8 %v, i8 %n) {
  %mask = shl i8 -3, %n
  %kept = and i8 %v, %mask
  %r = icmp eq i8 %kept, %mask
  ret i1 %r
}
;> unchanged

define i1 @lessened_by_mask(i8 %v, i8 %n) {
  %mask = lshr i8 63, %n
  %kept = and i8 %v, %mask
  %r = icmp sgt i8 %v, %kept
  ret i1 %r
}
;>   %mask = lshr i8 63, %n
;>   %r = icmp slt i8 %mask, %v
;>   ret i1 %r

define i1 @infinite_by_fields(half %v) {
  %bits = bitcast half %v to i16
  %exponent = and i16 %bits, 31744
  %top = icmp eq i16 %exponent, 31744
  %fraction = and i16 %bits, 1023
  %plain = icmp eq i16 %fraction, 0
  %r = and i1 %plain, %top
  ret i1 %r
}
;>   %r = call i1 @llvm.is.fpclass.f16(half %v, i32 516)
;>   ret i1 %r

define i1 @not_subnormal_by_fields(half %v) {
  %bits = bitcast half %v to i16
  %exponent = and i16 %bits, 31744
  %some = icmp ne i16 %exponent, 0
  %fraction = and i16 %bits, 1023
  %plain = icmp eq i16 %fraction, 0
  %r = or i1 %some, %plain
  ret i1 %r
}
;>   %r = call i1 @llvm.is.fpclass.f16(half %v, i32 879)
;>   ret i1 %r

define i1 @class_test_raises_nothing(half %v) strictfp {
  %bits = bitcast half %v to i16
  %magnitude = and i16 %bits, 32767
  %r = icmp ugt i16 %magnitude, 31744
  ret i1 %r
}
;>   %r = call i1 @llvm.is.fpclass.f16(half %v, i32 3) #1
;>   ret i1 %r

define i1 @first_nonzero_digit(i8 %a, i8 %b) {
entry:
  %wide = zext i8 %a to i16
  %digit = add nsw i16 %wide, -65
  %skip = icmp eq i8 %a, 65
  br i1 %skip, label %second, label %done
second:
  %other = zext i8 %b to i16
  br label %done
done:
  %v = phi i16 [ %digit, %entry ], [ %other, %second ]
  %r = icmp eq i16 %v, 0
  ret i1 %r
}
;> entry:
;>   %skip = icmp eq i8 %a, 65
;>   br i1 %skip, label %second, label %done
;> second:
;>   %0 = icmp eq i8 %b, 0
;>   br label %done
;> done:
;>   %r = phi i1 [ false, %entry ], [ %0, %second ]
;>   ret i1 %r

define i1 @entry_follows_from_branch(i8 %n, i1 %other) {
entry:
  %big = icmp ugt i8 %n, 9
  %huge = icmp ugt i8 %n, 99
  br i1 %huge, label %done, label %rest
rest:
  br label %done
done:
  %r = phi i1 [ %big, %entry ], [ %other, %rest ]
  ret i1 %r
}
;> entry:
;>   %huge = icmp ugt i8 %n, 99
;>   br i1 %huge, label %done, label %rest
;> rest:
;>   br label %done
;> done:
;>   %r = phi i1 [ true, %entry ], [ %other, %rest ]
;>   ret i1 %r

define i8 @compare_inside_arm(i1 %c, i8 %a, i8 %b, i8 %limit) {
  %v = select i1 %c, i8 %a, i8 %b
  %low = icmp ult i8 %v, %limit
  %take = select i1 %c, i1 %low, i1 false
  %r = zext i1 %take to i8
  ret i8 %r
}
;>   %low = icmp ult i8 %a, %limit
;>   %take = select i1 %c, i1 %low, i1 false
;>   %r = zext i1 %take to i8
;>   ret i8 %r

define i8 @either_inside_arm(i1 %c, i1 %d, i8 %a, i8 %b, i8 %e) {
  %any = select i1 %d, i1 true, i1 %c
  %inner = select i1 %any, i8 %a, i8 %b
  %r = select i1 %c, i8 %e, i8 %inner
  ret i8 %r
}
;>   %inner = select i1 %d, i8 %a, i8 %b
;>   %r = select i1 %c, i8 %e, i8 %inner
;>   ret i8 %r

define <2 x i8> @blend_in_arm(<2 x i8> %a, <2 x i8> %b) {
  %more = icmp ugt <2 x i8> %a, %b
  %most = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %a, <2 x i8> %b)
  %mixed = shufflevector <2 x i8> %most, <2 x i8> %b, <2 x i32> <i32 0, i32 3>
  %r = select <2 x i1> %more, <2 x i8> %a, <2 x i8> %mixed
  ret <2 x i8> %r
}
;>   %most = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %a, <2 x i8> %b)
;>   ret <2 x i8> %most

define <2 x i8> @blend_with_partial_negation(<2 x i8> %v) {
  %n = sub <2 x i8> <i8 0, i8 poison>, %v
  %m = mul <2 x i8> %v, <i8 3, i8 11>
  %r = shufflevector <2 x i8> %n, <2 x i8> %m, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}
;>   %r = mul <2 x i8> %v, <i8 -1, i8 11>
;>   ret <2 x i8> %r

define <2 x i8> @undefined_lanes_give_way(i1 %c) {
  %r = select i1 %c, <2 x i8> <i8 undef, i8 6>, <2 x i8> <i8 9, i8 undef>
  ret <2 x i8> %r
}
;>   ret <2 x i8> <i8 9, i8 6>

define <3 x i8> @maximum_before_widening(<2 x i8> %a, <2 x i8> %b) {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <3 x i32> <i32 0, i32 0, i32 1>
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <3 x i32> <i32 0, i32 0, i32 1>
  %r = call <3 x i8> @llvm.umax.v3i8(<3 x i8> %x, <3 x i8> %y)
  ret <3 x i8> %r
}
;>   %1 = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %a, <2 x i8> %b)
;>   %r = shufflevector <2 x i8> %1, <2 x i8> poison, <3 x i32> <i32 0, i32 0, i32 1>
;>   ret <3 x i8> %r

define half @logic_between_casts(<4 x i4> %a, half %b) {
  %x = bitcast <4 x i4> %a to <2 x i8>
  %y = bitcast half %b to <2 x i8>
  %both = xor <2 x i8> %x, %y
  %r = bitcast <2 x i8> %both to half
  ret half %r
}
;>   %1 = bitcast half %b to <4 x i4>
;>   %2 = xor <4 x i4> %a, %1
;>   %r = bitcast <4 x i4> %2 to half
;>   ret half %r

define i16 @cast_between_nots(<2 x i8> %v) {
  %n = xor <2 x i8> %v, splat (i8 -1)
  %bits = bitcast <2 x i8> %n to i16
  %r = xor i16 %bits, -1
  ret i16 %r
}
;>   %r = bitcast <2 x i8> %v to i16
;>   ret i16 %r

define <2 x half> @choose_by_bits(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %less = icmp ult <2 x i16> %x, %y
  %f = bitcast i32 %a to <2 x half>
  %g = bitcast i32 %b to <2 x half>
  %r = select <2 x i1> %less, <2 x half> %f, <2 x half> %g
  ret <2 x half> %r
}
;>   %x = bitcast i32 %a to <2 x i16>
;>   %y = bitcast i32 %b to <2 x i16>
;>   %1 = call <2 x i16> @llvm.umin.v2i16(<2 x i16> %x, <2 x i16> %y)
;>   %r = bitcast <2 x i16> %1 to <2 x half>
;>   ret <2 x half> %r

define i8 @first_lane_is_known(<2 x i8> %a, <2 x i8> %b) {
  %all = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> zeroinitializer
  %wide = sub nuw <2 x i8> %a, %all
  call void @keep(<2 x i8> %wide)
  %plain = sub <2 x i8> %a, %b
  %r = extractelement <2 x i8> %plain, i64 0
  ret i8 %r
}
;>   %all = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> zeroinitializer
;>   %wide = sub <2 x i8> %a, %all
;>   call void @keep(<2 x i8> %wide)
;>   %r = extractelement <2 x i8> %wide, i64 0
;>   ret i8 %r

define <2 x i1> @overflow_with_poison_lane(<2 x i8> %v) {
  %p = call { <2 x i8>, <2 x i1> } @llvm.umul.with.overflow.v2i8(<2 x i8> %v, <2 x i8> <i8 10, i8 poison>)
  %r = extractvalue { <2 x i8>, <2 x i1> } %p, 1
  ret <2 x i1> %r
}
;>   %r = icmp ugt <2 x i8> %v, splat (i8 25)
;>   ret <2 x i1> %r

define i32 @truncating_conversion() {
  %r = call i32 @llvm.x86.sse2.cvttsd2si(<2 x double> <double -6.5, double 1.0>)
  ret i32 %r
}
;>   ret i32 -6

define i32 @conversion_needs_rounding_mode() {
  %r = call i32 @llvm.x86.sse2.cvtsd2si(<2 x double> <double -6.5, double 1.0>)
  ret i32 %r
}
;> unchanged

define i32 @conversion_out_of_range() {
  %r = call i32 @llvm.x86.sse2.cvttsd2si(<2 x double> <double 1.0e10, double 1.0>)
  ret i32 %r
}
;> unchanged
