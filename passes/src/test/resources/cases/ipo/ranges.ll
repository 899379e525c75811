; LLVM release 22
; passes: ipsccp,correlated-propagation

define internal i32 @only_for_short_keys(i32 %length) {
  %long = icmp ugt i32 %length, 16
  %r = select i1 %long, i32 0, i32 %length
  ret i32 %r
}
;>   ret i32 %length

define i32 @tests_the_length_first(i32 %length) {
  %short = icmp ult i32 %length, 17
  br i1 %short, label %call, label %other
call:
  %r = call i32 @only_for_short_keys(i32 %length)
  ret i32 %r
other:
  ret i32 -1
}
;> unchanged
