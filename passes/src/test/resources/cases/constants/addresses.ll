; passes: instsimplify
; Compares, differences and loads of the addresses of globals.
target datalayout = "e-i64:64"

@a = global [4 x i32] zeroinitializer, align 16
@b = global i32 0
@weak = extern_weak global i32
@mergeable = unnamed_addr constant i32 0
@record = constant { i8, i16, ptr } { i8 1, i16 u0x0302, ptr @b }
@text = constant [8 x i8] c"\00\00\80\3Fabcd"
@replaceable = weak constant i32 7
@zeros = constant [64 x i32] zeroinitializer

define i1 @distinct() {
  %r = icmp eq ptr getelementptr (i32, ptr @a, i64 3), @b
  ret i1 %r
}
;>   ret i1 false

define i1 @end_may_meet_the_next() {
  %r = icmp eq ptr getelementptr (i8, ptr @a, i64 16), @b
  ret i1 %r
}
;> unchanged

define i1 @weak_may_be_null() {
  %r = icmp eq ptr @weak, null
  ret i1 %r
}
;> unchanged

define i1 @may_be_merged() {
  %r = icmp eq ptr @mergeable, @zeros
  ret i1 %r
}
;> unchanged

define i64 @distance() {
  %end = getelementptr [4 x i32], ptr @a, i64 0, i64 3
  %high = ptrtoint ptr %end to i64
  %r = sub i64 %high, ptrtoint (ptr @a to i64)
  ret i64 %r
}
;>   ret i64 12

define i64 @aligned_low_bits() {
  %r = and i64 ptrtoint (ptr getelementptr (i8, ptr @a, i64 5) to i64), 15
  ret i64 %r
}
;>   ret i64 5

define i64 @offset_of_field() {
  %field = getelementptr { i8, i64 }, ptr null, i64 0, i32 1
  %r = ptrtoint ptr %field to i64
  ret i64 %r
}
;>   ret i64 8

; This release has no constant multiplication.
define i64 @no_such_expression() {
  %r = mul i64 ptrtoint (ptr @a to i64), 3
  ret i64 %r
}
;> unchanged

define i32 @across_fields_and_padding() {
  %r = load i32, ptr @record
  ret i32 %r
}
;>   ret i32 50462721

define i64 @address_as_integer() {
  %r = load i64, ptr getelementptr (i8, ptr @record, i64 8)
  ret i64 %r
}
;>   ret i64 ptrtoint (ptr @b to i64)

define i32 @half_an_address() {
  %r = load i32, ptr getelementptr (i8, ptr @record, i64 8)
  ret i32 %r
}
;> unchanged

define { float, <2 x i16> } @bytes_as_struct() {
  %r = load { float, <2 x i16> }, ptr @text
  ret { float, <2 x i16> } %r
}
;>   ret { float, <2 x i16> } { float 1.000000e+00, <2 x i16> <i16 25185, i16 25699> }

define i8 @beyond_the_end() {
  %r = load i8, ptr getelementptr (i8, ptr @text, i64 8)
  ret i8 %r
}
;>   ret i8 poison

define i32 @linker_may_replace() {
  %r = load i32, ptr @replaceable
  ret i32 %r
}
;> unchanged

define i32 @zero_anywhere(i64 %i) {
  %p = getelementptr i32, ptr @zeros, i64 %i
  %r = load i32, ptr %p
  ret i32 %r
}
;>   ret i32 0
