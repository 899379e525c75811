; A test of what was never set takes one side, and not the side that ends the program.
; passes: sroa,instcombine,simplifycfg
declare void @stop() noreturn

define i8 @never_set() {
  %slot = alloca i8
  %v = load i8, ptr %slot
  %c = icmp ne i8 %v, 7
  br i1 %c, label %go, label %fail
go:
  ret i8 1
fail:
  call void @stop()
  unreachable
}
;>   ret i8 1

define i8 @switch_on_it() {
  switch i8 undef, label %other [ i8 3, label %three ]
three:
  ret i8 3
other:
  ret i8 9
}
;>   ret i8 9
