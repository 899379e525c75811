; --- an open comment
/* on and on
; error: this comment is never closed
; at: /*
; --- a stray character
@a = global i8 ?
; error: unexpected character '?'
; at: ?
; --- a name outside ASCII
@é = global i8 0
; error: expected a name after '@'
; at: @
; --- a zero byte in a name
@"a\00" = global i8 0
; error: cannot hold a zero byte
; at: @"a
; --- a number too large
@4294967296 = global i8 0
; error: does not fit 32 bits
; at: @4294967296
; --- a misspelled definition
defne void @f()
; error: did you mean 'define'?
; at: defne
; --- a lost brace does not hide later globals
define void @f() {
  call void @g()
  ret void
declare void @g()
; error: expected a block or '}'
; at: declare
; --- a stray parenthesis does not end the body
define i32 @f() {
  %a = add i32 1, )2
  %b = add i32 %a, 3
  ret i32 %b
}
; error: expected a value of type i32
; at: )2
