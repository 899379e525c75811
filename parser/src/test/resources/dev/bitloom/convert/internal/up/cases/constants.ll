; LLVM release 14
; raise to: 22
@g = global i8 0
; --- an operand becomes instructions
define <2 x i64> @f(i64 %constexpr) {
  %sum = add i64 %constexpr, add (i64 udiv (i64 ptrtoint (i8* @g to i64), i64 3), i64 1)
  ret <2 x i64> <i64 7, i64 and (i64 ptrtoint (i8* @g to i64), i64 6)>
}
; expect: %constexpr1 = udiv i64 ptrtoint (ptr @g to i64), 3
; expect: %constexpr2 = add i64 %constexpr1, 1
; expect: %sum = add i64 %constexpr, %constexpr2
; expect: %constexpr.ins = insertelement <2 x i64> poison, i64 7, i32 0
; expect: insertelement <2 x i64> %constexpr.ins, i64 %constexpr3, i32 1
; --- a phi's operand is computed on its edge only
define i64 @f(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %join
                               i8 1, label %join ]
other:
  br label %join
join:
  %p = phi i64 [ sdiv (i64 1, i64 ptrtoint (i8* @g to i64)), %entry ], [ 0, %other ], [ sdiv (i64 1, i64 ptrtoint (i8* @g to i64)), %entry ]
  %q = phi i8 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i64 %p
}
; expect: i8 1, label %phi.constexpr
; expect: phi.constexpr:
; expect: %constexpr = sdiv i64 1, ptrtoint (ptr @g to i64)
; expect: %p = phi i64 [ %constexpr, %phi.constexpr ], [ 0, %other ]
; expect: %q = phi i8 [ 1, %phi.constexpr ], [ 2, %other ]
; --- a step over a scalable type
define <vscale x 1 x i8>* @f() {
  ret <vscale x 1 x i8>* getelementptr (<vscale x 1 x i8>, <vscale x 1 x i8>* null, i64 1)
}
; expect: %constexpr = getelementptr <vscale x 1 x i8>, ptr null, i64 1
; --- an initializer has no room for instructions
@h = global i64 mul (i64 ptrtoint (i8* @g to i64), i64 3)
; refused: @h: this constant mul, which cannot become an instruction, exists only up to LLVM 20
; --- nor has a node
!list = !{!0}
!0 = !{i64 lshr (i64 ptrtoint (i8* @g to i64), i64 1)}
; refused: this constant lshr
