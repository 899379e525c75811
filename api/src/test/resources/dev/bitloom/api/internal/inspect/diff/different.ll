; --- an inserted instruction does not disturb the numbers after it
; shows: @@ @f
; shows: +  %2 = mul i32 %0, 3
define i32 @f(i32 %0) {
  %2 = add i32 %0, 1
  ret i32 %2
}
; versus
define i32 @f(i32 %0) {
  %2 = mul i32 %0, 3
  %3 = add i32 %0, 1
  ret i32 %3
}
; --- swapped operands
; shows: @@ @f
; shows: -  %d = sub i32 %a, %b
; shows: +  %d = sub i32 %b, %a
define i32 @f(i32 %a, i32 %b) {
  %d = sub i32 %a, %b
  ret i32 %d
}
; versus
define i32 @f(i32 %a, i32 %b) {
  %d = sub i32 %b, %a
  ret i32 %d
}
; --- attributes behind the same group number
; shows: @@ @f
; shows: -declare void @f() cold
; shows: +declare void @f() hot
declare void @f() cold
; versus
declare void @f() hot
; --- globals that come and go, and strings that look like numbering
; shows: @@ @s
; shows: -@s = constant [5 x i8] c"!1 ;a"
; shows: +@s = constant [5 x i8] c"!1 ;b"
; shows: @@ @old (removed)
; shows: -@old = global i8 0
; shows: @@ @new (added)
; shows: +@new = global i8 0
@s = constant [5 x i8] c"!1 ;a"
@old = global i8 0
; versus
@s = constant [5 x i8] c"!1 ;b"
@new = global i8 0
; --- a change deep in metadata shows once
; shows: @@ metadata used by @a
; shows: -!1 = !{i32 1}
; shows: +!1 = !{i32 2}
@a = global i8 0, !note !0
@b = global i8 0, !note !0
!0 = !{!1}
!1 = !{i32 1}
; versus
@a = global i8 0, !note !0
@b = global i8 0, !note !0
!0 = !{!1}
!1 = !{i32 2}
; --- one distinct node against two
; shows: @@ metadata used by @b, which stands for another node elsewhere
; shows: -!0 = distinct !{}
; shows: +!1 = distinct !{}
@a = global i8 0, !note !0
@b = global i8 0, !note !0
!0 = distinct !{}
; versus
@a = global i8 0, !note !0
@b = global i8 0, !note !1
!0 = distinct !{}
!1 = distinct !{}
; --- a struct type that has a local's name
; shows: @@ %x
; shows: -%x = type { i8 }
; shows: +%x = type { i16 }
%x = type { i8 }
define %x @f(%x %x) {
  ret %x %x
}
; versus
%x = type { i16 }
define %x @f(%x %y) {
  ret %x %y
}
