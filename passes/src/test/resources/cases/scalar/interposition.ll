; With this flag, the loader may replace any definition that is not dso_local.
; passes: inline,instcombine
@open = constant i8 1
@closed = dso_local constant i8 2

define i8 @replaceable() {
  ret i8 10
}
;> unchanged

define dso_local i8 @fixed() {
  ret i8 20
}
;> unchanged

define i8 @sum() {
  %a = call i8 @replaceable()
  %b = call i8 @fixed()
  %c = load i8, ptr @open
  %d = load i8, ptr @closed
  %ac = add i8 %a, %c
  %bd = add i8 %b, %d
  %r = add i8 %ac, %bd
  ret i8 %r
}
;>   %a = call i8 @replaceable()
;>   %c = load i8, ptr @open, align 1
;>   %ac = add i8 %a, %c
;>   %r = add i8 %ac, 22
;>   ret i8 %r

define i1 @same_address() {
  %r = icmp eq ptr @open, @closed
  ret i1 %r
}
;> unchanged

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
