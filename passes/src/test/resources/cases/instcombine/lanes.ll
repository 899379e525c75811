; LLVM release 22

define float @bits_of_the_only_lane(i32 %x) {
  %v = insertelement <1 x i32> poison, i32 %x, i64 0
  %r = bitcast <1 x i32> %v to float
  ret float %r
}
;>   %r = bitcast i32 %x to float
;>   ret float %r

define <2 x i16> @regrouped_around_and(<2 x i16> %x, <4 x i8> %y) {
  %a = bitcast <2 x i16> %x to <4 x i8>
  %m = and <4 x i8> %a, %y
  %r = bitcast <4 x i8> %m to <2 x i16>
  ret <2 x i16> %r
}
;>   %1 = bitcast <4 x i8> %y to <2 x i16>
;>   %r = and <2 x i16> %x, %1
;>   ret <2 x i16> %r

define i32 @or_of_two_casts(<2 x i16> %x, <2 x i16> %y) {
  %a = bitcast <2 x i16> %x to i32
  %b = bitcast <2 x i16> %y to i32
  %r = or i32 %a, %b
  ret i32 %r
}
;>   %1 = or <2 x i16> %x, %y
;>   %r = bitcast <2 x i16> %1 to i32
;>   ret i32 %r

define i1 @extended_lanes_all_zero(<2 x i8> %x) {
  %w = zext <2 x i8> %x to <2 x i16>
  %b = bitcast <2 x i16> %w to i32
  %r = icmp eq i32 %b, 0
  ret i1 %r
}
;>   %1 = bitcast <2 x i8> %x to i16
;>   %r = icmp eq i16 %1, 0
;>   ret i1 %r

define i1 @splat_against_pattern(<4 x i8> %x) {
  %s = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> zeroinitializer
  %b = bitcast <4 x i8> %s to i32
  %r = icmp eq i32 %b, 84215045
  ret i1 %r
}
;>   %1 = extractelement <4 x i8> %x, i64 0
;>   %r = icmp eq i8 %1, 5
;>   ret i1 %r

define <2 x i16> @cast_into_cast(<2 x i8> %v, i8 %x) {
  %w = sext <2 x i8> %v to <2 x i16>
  %y = sext i8 %x to i16
  %r = insertelement <2 x i16> %w, i16 %y, i64 1
  ret <2 x i16> %r
}
;>   %1 = insertelement <2 x i8> %v, i8 %x, i64 1
;>   %r = sext <2 x i8> %1 to <2 x i16>
;>   ret <2 x i16> %r

define i8 @maximum_of_a_splat(i8 %x) {
  %v = insertelement <4 x i8> poison, i8 %x, i64 0
  %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> zeroinitializer
  %r = call i8 @llvm.vector.reduce.umax.v4i8(<4 x i8> %s)
  ret i8 %r
}
;>   ret i8 %x

define <4 x i8> @whole_subvector(<4 x i8> %v) {
  %r = call <4 x i8> @llvm.vector.extract.v4i8.v4i8(<4 x i8> %v, i64 0)
  ret <4 x i8> %r
}
;>   ret <4 x i8> %v

define i8 @two_sums(<4 x i8> %v, <4 x i8> %w) {
  %a = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %v)
  %b = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %w)
  %r = add i8 %a, %b
  ret i8 %r
}
;>   %1 = add <4 x i8> %v, %w
;>   %r = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %1)
;>   ret i8 %r

define <2 x i8> @lane_that_is_not_selected(<2 x i8> %v, <2 x i8> %w, i8 %x) {
  %i = insertelement <2 x i8> %v, i8 %x, i64 1
  %r = select <2 x i1> <i1 true, i1 false>, <2 x i8> %i, <2 x i8> %w
  ret <2 x i8> %r
}
;>   %r = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>
;>   ret <2 x i8> %r

define <2 x i8> @constant_lanes_select(<2 x i8> %v, <2 x i8> %w) {
  %r = select <2 x i1> <i1 true, i1 false>, <2 x i8> %v, <2 x i8> %w
  ret <2 x i8> %r
}
;>   %r = shufflevector <2 x i8> %v, <2 x i8> %w, <2 x i32> <i32 0, i32 3>
;>   ret <2 x i8> %r

define i8 @lane_from_behind_a_shuffle(<4 x i8> %v, <4 x i8> %w, ptr %p) {
  %s = shufflevector <4 x i8> %v, <4 x i8> %w, <4 x i32> <i32 3, i32 6, i32 0, i32 5>
  store <4 x i8> %s, ptr %p
  %r = extractelement <4 x i8> %s, i64 1
  ret i8 %r
}
;>   %s = shufflevector <4 x i8> %v, <4 x i8> %w, <4 x i32> <i32 3, i32 6, i32 0, i32 5>
;>   store <4 x i8> %s, ptr %p, align 4
;>   %r = extractelement <4 x i8> %w, i64 2
;>   ret i8 %r

define i8 @lane_of_steps() {
  %v = call <vscale x 4 x i8> @llvm.stepvector.nxv4i8()
  %r = extractelement <vscale x 4 x i8> %v, i64 3
  ret i8 %r
}
;>   ret i8 3

define i8 @lane_just_inserted(<4 x i8> %v, i8 %x) {
  %w = insertelement <4 x i8> %v, i8 %x, i64 2
  %r = extractelement <4 x i8> %w, i64 2
  ret i8 %r
}
;>   ret i8 %x

define <4 x i8> @lane_put_back(<4 x i8> %v) {
  %x = extractelement <4 x i8> %v, i64 2
  %r = insertelement <4 x i8> %v, i8 %x, i64 2
  ret <4 x i8> %r
}
;>   ret <4 x i8> %v

define <4 x i8> @same_lane_twice(<4 x i8> %v, i8 %x, i8 %y, i2 %i) {
  %w = insertelement <4 x i8> %v, i8 %x, i2 %i
  %r = insertelement <4 x i8> %w, i8 %y, i2 %i
  ret <4 x i8> %r
}
;>   %r = insertelement <4 x i8> %v, i8 %y, i2 %i
;>   ret <4 x i8> %r

define i8 @lane_beyond_the_end(<4 x i8> %v) {
  %r = extractelement <4 x i8> %v, i64 4
  ret i8 %r
}
;>   ret i8 poison

define <vscale x 2 x i8> @reversed_twice(<vscale x 2 x i8> %v) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  %r = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %a)
  ret <vscale x 2 x i8> %r
}
;>   ret <vscale x 2 x i8> %v

define <4 x i8> @shuffled_splat(<4 x i8> %v) {
  %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> zeroinitializer
  %r = shufflevector <4 x i8> %s, <4 x i8> poison, <4 x i32> <i32 3, i32 1, i32 0, i32 2>
  ret <4 x i8> %r
}
;>   %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> zeroinitializer
;>   ret <4 x i8> %s

define { i8, i8 } @member_written_again({ i8, i8 } %s, i8 %x, i8 %y, i8 %z) {
  %a = insertvalue { i8, i8 } %s, i8 %x, 0
  %b = insertvalue { i8, i8 } %a, i8 %y, 1
  %r = insertvalue { i8, i8 } %b, i8 %z, 0
  ret { i8, i8 } %r
}
;>   %b = insertvalue { i8, i8 } %s, i8 %y, 1
;>   %r = insertvalue { i8, i8 } %b, i8 %z, 0
;>   ret { i8, i8 } %r

define { i8, i8 } @member_put_back({ i8, i8 } %s) {
  %x = extractvalue { i8, i8 } %s, 1
  %r = insertvalue { i8, i8 } %s, i8 %x, 1
  ret { i8, i8 } %r
}
;>   ret { i8, i8 } %s

define i32 @bits_there_and_back(i32 %x) {
  %f = bitcast i32 %x to float
  %r = bitcast float %f to i32
  ret i32 %r
}
;>   ret i32 %x

define i1 @splat_of_a_scalar_against_pattern(i8 %x) {
  %v = insertelement <4 x i8> poison, i8 %x, i64 0
  %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> zeroinitializer
  %b = bitcast <4 x i8> %s to i32
  %r = icmp eq i32 %b, 84215045
  ret i1 %r
}
;>   %r = icmp eq i8 %x, 5
;>   ret i1 %r

define <4 x i8> @shuffled_splat_of_a_scalar(i8 %x) {
  %v = insertelement <4 x i8> poison, i8 %x, i64 0
  %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> zeroinitializer
  %r = shufflevector <4 x i8> %s, <4 x i8> poison, <4 x i32> zeroinitializer
  ret <4 x i8> %r
}
;>   %v = insertelement <4 x i8> poison, i8 %x, i64 0
;>   %s = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> zeroinitializer
;>   ret <4 x i8> %s

define <2 x i8> @one_vector_twice(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 3, i32 0>
  ret <2 x i8> %r
}
;>   %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
;>   ret <2 x i8> %r

define i8 @one_lane_of_a_sum(<2 x i8> %v) {
  %s = add <2 x i8> %v, <i8 3, i8 4>
  %r = extractelement <2 x i8> %s, i64 1
  ret i8 %r
}
;>   %1 = extractelement <2 x i8> %v, i64 1
;>   %r = add i8 %1, 4
;>   ret i8 %r

define i8 @member_just_inserted({ i8, i8 } %s, i8 %x) {
  %a = insertvalue { i8, i8 } %s, i8 %x, 1
  %r = extractvalue { i8, i8 } %a, 1
  ret i8 %r
}
;>   ret i8 %x

define <vscale x 2 x i8> @reversed_splat(i8 %x) {
  %v = insertelement <vscale x 2 x i8> poison, i8 %x, i64 0
  %s = shufflevector <vscale x 2 x i8> %v, <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer
  %r = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %s)
  ret <vscale x 2 x i8> %r
}
;>   %v = insertelement <vscale x 2 x i8> poison, i8 %x, i64 0
;>   %s = shufflevector <vscale x 2 x i8> %v, <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer
;>   ret <vscale x 2 x i8> %s

define i32 @lane_below_another_insert(<4 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <4 x i32> %v, i32 %x, i64 1
  %b = insertelement <4 x i32> %a, i32 %y, i64 2
  %r = extractelement <4 x i32> %b, i64 1
  ret i32 %r
}
;>   ret i32 %x

define <4 x i32> @lane_inserted_again(<4 x i32> %v, i32 %x, i32 %y) {
  %a = insertelement <4 x i32> %v, i32 %x, i64 1
  %b = insertelement <4 x i32> %a, i32 %y, i64 2
  %r = insertelement <4 x i32> %b, i32 %x, i64 1
  ret <4 x i32> %r
}
;>   %a = insertelement <4 x i32> %v, i32 %x, i64 1
;>   %b = insertelement <4 x i32> %a, i32 %y, i64 2
;>   ret <4 x i32> %b

define i32 @member_below_another_insert({ i32, i8 } %s, i32 %x, i8 %y) {
  %a = insertvalue { i32, i8 } %s, i32 %x, 0
  %b = insertvalue { i32, i8 } %a, i8 %y, 1
  %r = extractvalue { i32, i8 } %b, 0
  ret i32 %r
}
;>   ret i32 %x

define { i32, i8 } @undef_member_of_defined_aggregate({ i32, i8 } noundef %s) {
  %r = insertvalue { i32, i8 } %s, i8 undef, 1
  ret { i32, i8 } %r
}
;>   ret { i32, i8 } %s

; The member has the right path, but comes from an aggregate of another type.
define { i32, i8 } @member_of_another_aggregate({ i32, i16 } %s) {
  %m = extractvalue { i32, i16 } %s, 0
  %r = insertvalue { i32, i8 } poison, i32 %m, 0
  ret { i32, i8 } %r
}
;> unchanged
