; LLVM release 14
; passes: instsimplify
; An old release has more constant expressions, but one that can trap is never made.

@grid = global [2 x [2 x i32]] zeroinitializer
@weak = extern_weak global i8

define i32* @joined_indices() {
  %row = getelementptr inbounds [2 x [2 x i32]], [2 x [2 x i32]]* @grid, i64 0, i64 1
  %cell = getelementptr inbounds [2 x i32], [2 x i32]* %row, i64 0, i64 1
  ret i32* %cell
}
;>   ret i32* getelementptr inbounds ([2 x [2 x i32]], [2 x [2 x i32]]* @grid, i64 0, i64 1, i64 1)

define i64 @product() {
  %r = mul i64 3, ptrtoint (i8* @weak to i64)
  ret i64 %r
}
;>   ret i64 mul (i64 ptrtoint (i8* @weak to i64), i64 3)

define i64 @quotient() {
  %r = udiv i64 3, ptrtoint (i8* @weak to i64)
  ret i64 %r
}
;> unchanged
