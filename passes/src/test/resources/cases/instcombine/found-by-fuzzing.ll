; LLVM release 22

; The phi is unused in the end, but a load from poison would be undefined.
define void @phi_feeds_a_dead_load(ptr %p, i1 %again) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ 1, %loop ]
  br i1 %again, label %loop, label %done
done:
  %at = getelementptr i64, ptr %p, i8 %i
  %v = load i8, ptr %at
  %w = zext i8 %v to i32
  ret void
}
;> entry:
;>   br label %loop
;> loop:
;>   br i1 %again, label %loop, label %done
;> done:
;>   ret void

; Dividing by the second arm is undefined, though only for a lane that need not be chosen.
define <2 x i8> @divisor_chosen_by_lane(<2 x i1> %c, <2 x i8> %x) {
  %d = select <2 x i1> %c, <2 x i8> splat (i8 1), <2 x i8> <i8 0, i8 59>
  %r = sdiv <2 x i8> %x, %d
  ret <2 x i8> %r
}
;> unchanged

define i8 @freeze_and_extract_do_not_chase_each_other(<2 x i8> %v) {
  %frozen = freeze <2 x i8> %v
  %lane = extractelement <2 x i8> %frozen, i64 0
  ret i8 %lane
}
;> unchanged

; Where %x is 7 the first test may be taken as false, but left alone it may also be true.
define <2 x i1> @implied_only_for_some_undef(<2 x i8> %x) {
  %above = icmp ugt <2 x i8> %x, <i8 undef, i8 7>
  %other = icmp ne <2 x i8> %x, splat (i8 7)
  %both = and <2 x i1> %above, %other
  ret <2 x i1> %both
}
;> unchanged

; A vector of undef and poison is a constant to the rules too, or one would undo this fold for ever.
define <2 x i32> @lanes_all_undefined(<2 x i32> %x, <2 x i1> %c) {
  %s = select <2 x i1> %c, <2 x i32> zeroinitializer, <2 x i32> %x
  %r = xor <2 x i32> %s, <i32 undef, i32 poison>
  ret <2 x i32> %r
}
;>   %1 = xor <2 x i32> %x, <i32 undef, i32 poison>
;>   %r = select <2 x i1> %c, <2 x i32> <i32 undef, i32 poison>, <2 x i32> %1
;>   ret <2 x i32> %r
