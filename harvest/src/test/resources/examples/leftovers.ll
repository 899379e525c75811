; A function for each rule of optimizer-leftovers.rules, named after it and taken from a real program.
; The calls of @use stand for other uses.

declare void @use(...)

; --- round-up-of-aligned
define i64 @round-up-of-aligned(i64 %x) {
  %a = shl nsw i64 %x, 3
  %b = add nsw i64 %a, 23
  %c = and i64 %b, -8
  ret i64 %c
}

; --- offset-of-rounded
define i32 @offset-of-rounded(i32 %x) {
  %a = add i32 %x, 7
  %b = and i32 %a, -8
  %c = add i32 %b, 16
  ret i32 %c
}

; --- rounding-changes-nothing
define i1 @rounding-changes-nothing(i64 %x) {
  %a = add nuw nsw i64 %x, 7
  %b = and i64 %a, 65528
  %c = icmp eq i64 %b, %x
  ret i1 %c
}

; --- padding-to-alignment
define i64 @padding-to-alignment(i64 %x) {
  %a = add i64 %x, 7
  %b = and i64 %a, -8
  %c = sub i64 %b, %x
  ret i64 %c
}

; --- padding-is-below-alignment
define i1 @padding-is-below-alignment(i64 %x) {
  %a = add i64 %x, 7
  call void (...) @use(i64 %a)
  %b = and i64 %a, -8
  call void (...) @use(i64 %b)
  %c = sub i64 %b, %x
  call void (...) @use(i64 %c)
  %d = icmp ult i64 %c, 8
  ret i1 %d
}

; --- last-multiple-below
define i64 @last-multiple-below(i64 %x) {
  %a = and i64 %x, 7
  %b = icmp eq i64 %a, 0
  %c = select i1 %b, i64 8, i64 %a
  %d = sub nsw i64 %x, %c
  ret i64 %d
}

; --- range-check-from-one
define i1 @range-check-from-one(i32 %x, i16 %y) {
  %a = icmp slt i32 %x, 1
  %b = zext i16 %y to i32
  call void (...) @use(i32 %b)
  %c = icmp sgt i32 %x, %b
  %d = or i1 %a, %c
  ret i1 %d
}

; --- range-check-of-shifted
define i1 @range-check-of-shifted(i32 %x) {
  %a = lshr i32 %x, 2
  %b = add nsw i32 %a, -5
  %c = icmp ult i32 %b, 3
  ret i1 %c
}

; --- range-check-of-sext
define i1 @range-check-of-sext(i32 %x) {
  %a = sext i32 %x to i64
  %b = add nsw i64 %a, -8173
  %c = icmp ult i64 %b, -8193
  ret i1 %c
}

; --- room-after-offset
define i1 @room-after-offset(i64 %x, i64 %y) {
  %a = icmp uge i64 %x, %y
  %b = sub nuw i64 %x, %y
  %c = icmp ugt i64 %b, 7
  %d = select i1 %a, i1 %c, i1 false
  ret i1 %d
}

; --- checked-end-exceeds-limit
define i1 @checked-end-exceeds-limit(i64 %x, i64 %y) {
  %a = icmp ugt i64 %x, -4
  %b = add i64 %x, 3
  %c = icmp ugt i64 %b, %y
  %d = or i1 %a, %c
  ret i1 %d
}

; --- checked-size-exceeds-limit
define i1 @checked-size-exceeds-limit(i64 %x) {
  %a = icmp ugt i64 %x, 4611686018427387903
  %b = shl i64 %x, 2
  call void (...) @use(i64 %b)
  %c = icmp ugt i64 %b, 9223372036854775804
  %d = or i1 %a, %c
  ret i1 %d
}

; --- compare-two-offsets
define i1 @compare-two-offsets(i64 %x) {
  %a = add i64 %x, 8
  call void (...) @use(i64 %a)
  %b = add i64 %x, 4
  %c = icmp ult i64 %a, %b
  ret i1 %c
}

; --- compare-sum-of-three
define i1 @compare-sum-of-three(i64 %x, i64 %y) {
  %a = add nuw nsw i64 %x, 1
  %b = add nuw nsw i64 %a, %y
  %c = icmp samesign ult i64 %b, 12
  ret i1 %c
}

; --- compare-with-tie-break
define i1 @compare-with-tie-break(i32 %x, i1 %y) {
  %a = icmp slt i32 %x, -1022
  %b = icmp eq i32 %x, -1022
  %c = and i1 %b, %y
  %d = or i1 %a, %c
  ret i1 %d
}

; --- compare-with-wrapping-successor
define i1 @compare-with-wrapping-successor(i64 %x, i64 %y) {
  %a = icmp eq i64 %x, -1
  %b = icmp ugt i64 %y, %x
  %c = or i1 %a, %b
  ret i1 %c
}

; --- equal-offsets-through-zext
define i1 @equal-offsets-through-zext(i64 %x, i32 %y) {
  %a = add nuw nsw i64 %x, 1
  call void (...) @use(i64 %a)
  %b = add nuw nsw i32 %y, 1
  %c = zext nneg i32 %b to i64
  %d = icmp eq i64 %a, %c
  ret i1 %d
}

; --- compare-sext-with-narrower-zext
define i1 @compare-sext-with-narrower-zext(i16 %x, i8 %y) {
  %a = sext i16 %x to i32
  %b = zext i8 %y to i32
  %c = icmp eq i32 %a, %b
  ret i1 %c
}

; --- compare-high-bits-of-zext
define i1 @compare-high-bits-of-zext(i16 %x) {
  %a = zext i16 %x to i32
  call void (...) @use(i32 %a)
  %b = and i32 %a, 49152
  %c = icmp eq i32 %b, 49152
  ret i1 %c
}

; --- compare-choice-with-negation
define i1 @compare-choice-with-negation(i1 %x, i32 %y) {
  %a = select i1 %x, i32 -32, i32 0
  %b = sub nsw i32 0, %y
  %c = icmp eq i32 %a, %b
  ret i1 %c
}

; --- bit-of-all-ones-but-one
define i1 @bit-of-all-ones-but-one(i8 %x) {
  %a = lshr i8 -3, %x
  %b = trunc i8 %a to i1
  ret i1 %b
}

; --- select-on-bit-is-sum
define i32 @select-on-bit-is-sum(i32 %x) {
  %a = and i32 %x, 64
  %b = icmp eq i32 %a, 0
  %c = select i1 %b, i32 0, i32 -64
  ret i32 %c
}

; --- select-is-clamped-subtrahend
define i32 @select-is-clamped-subtrahend(i32 %x) {
  %a = icmp slt i32 %x, 0
  %b = sub i32 0, %x
  %c = select i1 %a, i32 1, i32 %b
  ret i32 %c
}

; --- select-is-widened-saturation
define i64 @select-is-widened-saturation(i8 %x) {
  %a = icmp samesign ugt i8 %x, 3
  %b = zext nneg i8 %x to i64
  %c = add nsw i64 %b, -3
  %d = select i1 %a, i64 %c, i64 0
  ret i64 %d
}

; --- select-is-nonzero-difference
define i32 @select-is-nonzero-difference(i32 %x, i32 %y) {
  %a = icmp eq i32 %x, %y
  %b = sub i32 %x, %y
  %c = select i1 %a, i32 1, i32 %b
  ret i32 %c
}

; --- select-guards-remainder
define i64 @select-guards-remainder(i64 %x) {
  %a = icmp ugt i64 %x, 86399999999
  %b = urem i64 %x, 86400000000
  %c = select i1 %a, i64 %b, i64 %x
  ret i64 %c
}

; --- select-of-offsets
define i8 @select-of-offsets(i1 %x, i8 %y) {
  %a = or disjoint i8 %y, 48
  %b = add nuw nsw i8 %y, 87
  %c = select i1 %x, i8 %a, i8 %b
  ret i8 %c
}

; --- select-of-not-and-neg
define i64 @select-of-not-and-neg(i1 %x, i64 %y) {
  %a = xor i64 %y, -1
  %b = sub i64 0, %y
  %c = select i1 %x, i64 %a, i64 %b
  ret i64 %c
}

; --- or-of-exclusive-selects
define i64 @or-of-exclusive-selects(i1 %x, i1 %y, i64 %z, i64 %w) {
  %a = or i1 %x, %y
  %b = select i1 %a, i64 0, i64 %z
  %c = select i1 %x, i64 %w, i64 0
  %d = or i64 %b, %c
  ret i64 %d
}

; --- shift-of-boolean-mask
define i32 @shift-of-boolean-mask(i1 %x) {
  %a = sext i1 %x to i32
  %b = shl nsw i32 %a, 31
  ret i32 %b
}

; --- inverted-sign-bit-moved
define i16 @inverted-sign-bit-moved(i16 %x) {
  %a = lshr i16 %x, 14
  %b = and i16 %a, 2
  %c = xor i16 %b, 2
  ret i16 %c
}

; --- add-of-flipped-bits
define i16 @add-of-flipped-bits(i16 %x) {
  %a = and i16 %x, 2
  %b = xor i16 %a, 2
  %c = add nuw nsw i16 %b, 6
  ret i16 %c
}

; --- decrement-of-difference-unless-zero
define i64 @decrement-of-difference-unless-zero(i64 %x, i64 %y) {
  %a = sub i64 %x, %y
  %b = icmp ne i64 %x, %y
  call void (...) @use(i1 %b)
  %c = sext i1 %b to i64
  %d = add i64 %a, %c
  ret i64 %d
}

; --- decrement-of-saturated-difference
declare i32 @llvm.usub.sat.i32(i32, i32)
define i32 @decrement-of-saturated-difference(i32 %x) {
  %a = call i32 @llvm.usub.sat.i32(i32 -60, i32 %x)
  %b = icmp samesign ult i32 %x, -60
  call void (...) @use(i1 %b)
  %c = sext i1 %b to i32
  %d = add nsw i32 %a, %c
  ret i32 %d
}

; --- difference-of-non-negatives
define i64 @difference-of-non-negatives(i32 %x, i32 %y) {
  %a = zext nneg i32 %x to i64
  %b = zext nneg i32 %y to i64
  %c = sub nsw i64 %a, %b
  ret i64 %c
}

; --- widen-sum-with-lossless-trunc
define i64 @widen-sum-with-lossless-trunc(i32 %x, i64 %y) {
  %a = trunc nuw nsw i64 %y to i32
  %b = add nuw i32 %x, %a
  %c = zext i32 %b to i64
  ret i64 %c
}

; --- offset-cancels-through-scaled-zext
define i64 @offset-cancels-through-scaled-zext(i32 %x) {
  %a = add i32 %x, -3
  call void (...) @use(i32 %a)
  %b = zext nneg i32 %a to i64
  %c = shl nuw nsw i64 %b, 3
  %d = add nuw nsw i64 %c, 24
  ret i64 %d
}

; --- difference-within-field
define i32 @difference-within-field(i32 %x) {
  %a = and i32 %x, 2139095040
  %b = sub nsw i32 2130706432, %a
  %c = and i32 %b, 2139095040
  ret i32 %c
}

; --- minus-own-high-bits
define i32 @minus-own-high-bits(i32 %x) {
  %a = zext nneg i32 %x to i64
  call void (...) @use(i64 %a)
  %b = and i64 %a, 2147483616
  call void (...) @use(i64 %b)
  %c = trunc nuw nsw i64 %b to i32
  %d = sub nsw i32 %x, %c
  ret i32 %d
}

; --- shift-of-offset-shift
define i64 @shift-of-offset-shift(i64 %x) {
  %a = shl nuw nsw i64 %x, 26
  %b = add nuw nsw i64 %a, 4294967296
  %c = lshr exact i64 %b, 16
  ret i64 %c
}

; --- narrow-shift-of-offset
define i16 @narrow-shift-of-offset(i16 %x) {
  %a = zext i16 %x to i32
  %b = add nuw nsw i32 %a, 262120
  %c = lshr i32 %b, 2
  %d = trunc i32 %c to i16
  ret i16 %d
}

; --- offsets-cancel-around-shift
define i64 @offsets-cancel-around-shift(i64 %x) {
  %a = add nsw i64 %x, -8
  call void (...) @use(i64 %a)
  %b = lshr exact i64 %a, 3
  %c = add nuw nsw i64 %b, 1
  %d = and i64 %c, 3
  ret i64 %d
}

; --- shift-discards-variable-mask
define i64 @shift-discards-variable-mask(i64 %x, i64 %y) {
  %a = shl nsw i64 -1, %x
  call void (...) @use(i64 %a)
  %b = and i64 %a, %y
  %c = lshr i64 %b, %x
  ret i64 %c
}

; --- shift-discards-mask-under-zext
define i64 @shift-discards-mask-under-zext(i48 %x) {
  %a = and i48 %x, 65535
  %b = zext nneg i48 %a to i64
  %c = shl nuw i64 %b, 48
  ret i64 %c
}

; --- shift-amount-needs-no-sign-mask
define i64 @shift-amount-needs-no-sign-mask(i32 %x) {
  %a = sext i32 %x to i64
  call void (...) @use(i64 %a)
  %b = and i64 %a, 9223372036854775807
  %c = shl nuw i64 1, %b
  ret i64 %c
}

; --- quotient-of-exact-shift
define i64 @quotient-of-exact-shift(i64 %x, i64 %y) {
  %a = sub i64 %x, %y
  %b = ashr exact i64 %a, 2
  %c = sdiv i64 %b, 2
  ret i64 %c
}

; --- shift-of-exact-quotient
define i64 @shift-of-exact-quotient(i64 %x) {
  %a = udiv exact i64 %x, 24
  %b = shl nuw nsw i64 %a, 1
  ret i64 %b
}

; --- byte-of-swapped
declare i32 @llvm.bswap.i32(i32)
define i32 @byte-of-swapped(i32 %x) {
  %a = call i32 @llvm.bswap.i32(i32 %x)
  call void (...) @use(i32 %a)
  %b = lshr i32 %a, 1
  %c = and i32 %b, 127
  ret i32 %c
}
