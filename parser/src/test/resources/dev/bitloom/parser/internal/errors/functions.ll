; --- an undefined value
define void @f(i8 %x, ptr %p) {
  %y = add i8 %x, %z
  ret void
}
; error: function @f: '%z' is never defined
; at: %z
; --- a value of another type
define void @f(i8 %x, ptr %p) {
  %y = add i16 %x, 1
  ret void
}
; error: '%x' has type i8, but i16 is expected
; at: %x
; --- a definition that belies its use
define void @f(i8 %x, ptr %p) {
  %y = add i8 %z, 1
  %z = add i16 1, 1
  ret void
}
; error: has type i16, but was used as i8
; at: %z = 
; --- a name used twice
define void @f(i8 %x, ptr %p) {
  %x = add i8 1, 1
  ret void
}
; error: '%x' is defined twice
; at: %x
; --- a number that goes back
define void @f(i8 %x, ptr %p) {
  %0 = add i8 1, 1
  ret void
}
; error: at least 1
; at: %0
; --- a name for nothing
define void @f(i8 %x, ptr %p) {
  %s = store i8 %x, ptr %p
  ret void
}
; error: cannot have a name
; at: %s
; --- an impossible cast
define void @f(i8 %x, ptr %p) {
  %y = zext i8 %x to i4
  ret void
}
; error: zext cannot turn i8 into i4
; at: zext
; --- a flag of another opcode
define void @f(i8 %x, ptr %p) {
  %y = add exact i8 %x, 1
  ret void
}
; error: cannot have the flag exact
; at: add
; --- no terminator
define void @f(i8 %x, ptr %p) {
  %y = add i8 %x, 1
next:
  ret void
}
; error: must end in a terminator
; at: next:
; --- an atomic load without alignment
define void @f(i8 %x, ptr %p) {
  %y = load atomic i8, ptr %p acquire
  ret void
}
; error: needs an alignment
; at: load
; --- an unknown intrinsic
define void @f(i8 %x, ptr %p) {
  call void @llvm.nonesuch()
  ret void
}
; error: is no intrinsic
; at: @llvm
; --- dots in a plain call
define void @f(i8 %x, ptr %p) {
  call void (...) %p(...)
  ret void
}
; error: musttail call in a varargs function
; at: ...)
; --- a use-list order of the wrong length
define i8 @f(i8 %x) {
  ret i8 %x
  uselistorder i8 %x, { 1, 0 }
}
; error: has 1 uses, not 2
; at: { 1
