; Integers that are vectors in disguise, and masks of whole lanes.
target datalayout = "e"

define <2 x i16> @blend(<4 x i1> %c, <2 x i16> %a, <2 x i16> %b) {
  %lanes = sext <4 x i1> %c to <4 x i8>
  %m = bitcast <4 x i8> %lanes to <2 x i16>
  %n = xor <2 x i16> %m, splat (i16 -1)
  %l = and <2 x i16> %a, %m
  %r = and <2 x i16> %n, %b
  %o = or <2 x i16> %l, %r
  ret <2 x i16> %o
}
;>   %1 = bitcast <2 x i16> %a to <4 x i8>
;>   %2 = bitcast <2 x i16> %b to <4 x i8>
;>   %3 = select <4 x i1> %c, <4 x i8> %1, <4 x i8> %2
;>   %o = bitcast <4 x i8> %3 to <2 x i16>
;>   ret <2 x i16> %o

define <4 x i8> @blend_would_spread_poison(<2 x i1> %c, <4 x i8> %a, <4 x i8> %b) {
  %lanes = sext <2 x i1> %c to <2 x i16>
  %m = bitcast <2 x i16> %lanes to <4 x i8>
  %n = xor <4 x i8> %m, splat (i8 -1)
  %l = and <4 x i8> %a, %m
  %r = and <4 x i8> %n, %b
  %o = or <4 x i8> %l, %r
  ret <4 x i8> %o
}
;> unchanged

define <2 x i8> @opposite_blends(<2 x i8> %x, <2 x i8> %y) {
  %a = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 0, i32 3>
  %b = shufflevector <2 x i8> %y, <2 x i8> %x, <2 x i32> <i32 0, i32 3>
  %r = mul <2 x i8> %a, %b
  ret <2 x i8> %r
}
;>   %r = mul <2 x i8> %x, %y
;>   ret <2 x i8> %r

define half @unpack(<2 x i32> %v) {
  %all = bitcast <2 x i32> %v to i64
  %down = lshr i64 %all, 48
  %part = trunc i64 %down to i16
  %r = bitcast i16 %part to half
  ret half %r
}
;>   %1 = bitcast <2 x i32> %v to <4 x half>
;>   %r = extractelement <4 x half> %1, i64 3
;>   ret half %r

define <4 x i8> @pack(i8 %a, i8 %b) {
  %low = zext i8 %a to i32
  %wide = zext i8 %b to i32
  %high = shl i32 %wide, 16
  %both = or i32 %low, %high
  %all = or i32 %both, 1792
  %r = bitcast i32 %all to <4 x i8>
  ret <4 x i8> %r
}
;>   %1 = insertelement <4 x i8> <i8 0, i8 7, i8 0, i8 0>, i8 %a, i64 0
;>   %r = insertelement <4 x i8> %1, i8 %b, i64 2
;>   ret <4 x i8> %r

define i32 @bytes_reversed(i32 %x) {
  %v = bitcast i32 %x to <4 x i8>
  %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}
;>   %r = call i32 @llvm.bswap.i32(i32 %x)
;>   ret i32 %r

define <2 x i8> @low_halves(<2 x i16> %x) {
  %v = bitcast <2 x i16> %x to <4 x i8>
  %r = shufflevector <4 x i8> %v, <4 x i8> poison, <2 x i32> <i32 0, i32 2>
  ret <2 x i8> %r
}
;>   %r = trunc <2 x i16> %x to <2 x i8>
;>   ret <2 x i8> %r

define <2 x i8> @overlapping_constants(i1 %c) {
  %r = select i1 %c, <2 x i8> <i8 poison, i8 4>, <2 x i8> <i8 9, i8 4>
  ret <2 x i8> %r
}
;>   ret <2 x i8> <i8 9, i8 4>

define i1 @one_lane_is_known(<2 x i16> %x) {
  %o = or <2 x i16> %x, <i16 0, i16 1>
  %s = call <2 x i16> @llvm.bswap.v2i16(<2 x i16> %o)
  %e = extractelement <2 x i16> %s, i32 1
  %r = icmp eq i16 %e, 0
  ret i1 %r
}
;>   ret i1 false

define <4 x i8> @reversed_twice(<4 x i8> %x, i32 %n) {
  %a = call <4 x i8> @llvm.experimental.vp.reverse.v4i8(<4 x i8> %x, <4 x i1> splat (i1 true), i32 %n)
  %r = call <4 x i8> @llvm.experimental.vp.reverse.v4i8(<4 x i8> %a, <4 x i1> splat (i1 true), i32 %n)
  ret <4 x i8> %r
}
;>   ret <4 x i8> %x

define <4 x i8> @reversed_around_sum(<4 x i8> %x, i32 %n) {
  %a = call <4 x i8> @llvm.experimental.vp.reverse.v4i8(<4 x i8> %x, <4 x i1> splat (i1 true), i32 %n)
  %s = add <4 x i8> %a, splat (i8 3)
  %r = call <4 x i8> @llvm.experimental.vp.reverse.v4i8(<4 x i8> %s, <4 x i1> splat (i1 true), i32 %n)
  ret <4 x i8> %r
}
;>   %s = add <4 x i8> %x, splat (i8 3)
;>   ret <4 x i8> %s

define <2 x i8> @select_of_masked_load(ptr %p, <2 x i1> %m, <2 x i8> %else) {
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %m, <2 x i8> poison)
  %r = select <2 x i1> %m, <2 x i8> %v, <2 x i8> %else
  ret <2 x i8> %r
}
;>   %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %m, <2 x i8> %else)
;>   ret <2 x i8> %v

define void @lane_not_stored(ptr %p, <2 x i8> %v, i8 %x) {
  %w = insertelement <2 x i8> %v, i8 %x, i32 1
  call void @llvm.masked.store.v2i8.p0(<2 x i8> %w, ptr %p, <2 x i1> <i1 true, i1 false>)
  ret void
}
;>   call void @llvm.masked.store.v2i8.p0(<2 x i8> %v, ptr %p, <2 x i1> <i1 true, i1 false>)
;>   ret void

define <1 x float> @negated_matrices(<2 x float> %a, <2 x float> %b) {
  %x = fneg <2 x float> %a
  %y = fneg <2 x float> %b
  %r = call <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> %x, <2 x float> %y, i32 1, i32 2, i32 1)
  ret <1 x float> %r
}
;>   %r = call <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> %a, <2 x float> %b, i32 1, i32 2, i32 1)
;>   ret <1 x float> %r

define i32 @fixed_scale() vscale_range(2,2) {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}
;>   ret i32 2

define <2 x i1> @low_bits(<2 x i8> %x) {
  %m = and <2 x i8> %x, splat (i8 1)
  %r = icmp ne <2 x i8> %m, zeroinitializer
  ret <2 x i1> %r
}
;>   %r = trunc <2 x i8> %x to <2 x i1>
;>   ret <2 x i1> %r

define <2 x i16> @joined_splat(<4 x i8> %x) {
  %s = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>
  %j = bitcast <4 x i8> %s to <2 x i16>
  %r = shufflevector <2 x i16> %j, <2 x i16> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i16> %r
}
;>   %s = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>
;>   %j = bitcast <4 x i8> %s to <2 x i16>
;>   ret <2 x i16> %j

define <4 x i8> @lanes_of_a_shorter_vector(<4 x i8> %v, <2 x i8> %w) {
  %a = extractelement <2 x i8> %w, i32 0
  %b = extractelement <2 x i8> %w, i32 1
  %x = insertelement <4 x i8> %v, i8 %a, i32 3
  %r = insertelement <4 x i8> %x, i8 %b, i32 1
  ret <4 x i8> %r
}
;>   %1 = shufflevector <2 x i8> %w, <2 x i8> poison, <4 x i32> <i32 poison, i32 1, i32 poison, i32 0>
;>   %r = shufflevector <4 x i8> %v, <4 x i8> %1, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
;>   ret <4 x i8> %r

define void @scatter_to_one_place(ptr %p, <2 x i8> %v) {
  %one = insertelement <2 x ptr> poison, ptr %p, i32 0
  %all = shufflevector <2 x ptr> %one, <2 x ptr> poison, <2 x i32> zeroinitializer
  call void @llvm.masked.scatter.v2i8.v2p0(<2 x i8> %v, <2 x ptr> %all, <2 x i1> splat (i1 true))
  ret void
}
;>   %1 = extractelement <2 x i8> %v, i64 1
;>   store i8 %1, ptr %p, align 1
;>   ret void

define <2 x float> @masked_load_keeps_alignment_but_no_flag(ptr %p, <2 x i1> %m, <2 x float> %else) {
  %v = call nsz <2 x float> @llvm.masked.load.v2f32.p0(ptr align 8 %p, <2 x i1> %m, <2 x float> zeroinitializer)
  %r = select <2 x i1> %m, <2 x float> %v, <2 x float> %else
  ret <2 x float> %r
}
;>   %v = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 8 %p, <2 x i1> %m, <2 x float> %else)
;>   ret <2 x float> %v
