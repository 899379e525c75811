; LLVM release 22
; passes: lower-expect,lower-constant-intrinsics

define i8 @likely(i64 %x) {
  %e = call i64 @llvm.expect.i64(i64 %x, i64 1)
  %c = icmp ne i64 %e, 0
  br i1 %c, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}
;>   %c = icmp ne i64 %x, 0
;>   br i1 %c, label %a, label %b, !prof !0
;> a:
;>   ret i8 1
;> b:
;>   ret i8 2

define i1 @not_a_constant(i32 %x) {
  %r = call i1 @llvm.is.constant.i32(i32 %x)
  ret i1 %r
}
;>   ret i1 false
