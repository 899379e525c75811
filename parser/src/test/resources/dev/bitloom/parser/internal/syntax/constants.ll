; LLVM release 22
; --- integers in every spelling
@a = global [4 x i8] [i8 -1, i8 300, i8 u0x7F, i8 s0x0F]
; expect: c"\FF,\7F\FF"
@b = global i128 -170141183460469231731687303715884105728
; expect: i128 -170141183460469231731687303715884105728
@c = global [2 x i64] [i64 18446744073709551615, i64 undef]
; expect: [i64 -1, i64 undef]
; --- floats keep their bits
@a = global float +1.5e1
; expect: float 1.500000e+01
@signalling = global float 0x7FF0000020000000
; expect: float 0x7FF0000020000000
@b = global half -2.
; expect: half 0xHC000
@c = global bfloat 0xR3F80
; expect: bfloat 0xR3F80
@d = global x86_fp80 0xK3FFF8000000000000001
; expect: x86_fp80 0xK3FFF8000000000000001
@e = global fp128 0xL00000000000000013FFF000000000000
; expect: fp128 0xL00000000000000013FFF000000000000
; --- aggregates, splats and escapes
@a = global <{ i8, {} }> <{ i8 1, {} {} }>
; expect: <{ i8 1, {} zeroinitializer }>
@b = global <2 x i16> splat (i16 3)
; expect: <2 x i16> splat (i16 3)
@c = global [0 x i8] []
; expect: [0 x i8] poison
@"q\22\\" = global [4 x i8] c"\0a\\\z"
; expect: @"q\22\\" = global [4 x i8] c"\0A\\\\z"
; --- expressions that are plain values
@a = global i8 trunc (i32 add (i32 255, i32 3) to i8)
; expect: @a = global i8 2
@b = global ptr bitcast (ptr getelementptr ([2 x i8], ptr @a, i32 0, i32 0) to ptr)
; expect: @b = global ptr @a
@c = global i64 ptrtoint (ptr null to i64)
; expect: @c = global i64 0
@d = global ptr getelementptr nuw inrange(-4, 8) (i8, ptr @a, i64 4)
; expect: getelementptr nuw inrange(-4, 8) (i8, ptr @a, i64 4)
; --- block addresses before, inside and after their function
@before = global ptr blockaddress(@f, %1)
; expect: @before = global ptr blockaddress(@f, %1)
; expect: @after = global ptr blockaddress(@f, %last)
define void @f() {
  indirectbr ptr blockaddress(@f, %last), [label %1, label %last]
; expect: indirectbr ptr blockaddress(@f, %last), [label %1, label %last]
1:
  ret void
last:
  ret void
}
@after = global ptr blockaddress(@f, %last)
