; --- an undefined node
!a = !{!0}
!0 = !{!7}
; error: '!7' is never defined
; at: !7
; --- a node defined twice
!0 = !{}
!0 = !{null}
; error: is defined twice
; at: !0 = !{null}
; --- a misspelled kind
!0 = !DIFlie(filename: "a")
; error: did you mean 'DIFile'?
; at: !DIFlie
; --- a misspelled field
!0 = !DIFile(filname: "a")
; error: did you mean 'filename'?
; at: filname
; --- a missing field
!0 = !DIFile(filename: "a")
; error: needs the field 'directory'
; at: !DIFile
; --- a field given twice
!0 = !DIBasicType(size: 1, size: 2)
; error: given twice
; at: size: 2
; --- a number beyond its field
!0 = !DILocation(column: 65536, scope: !{})
; error: the limit is 65535
; at: 65536
; --- a null scope
!0 = !DILocation(scope: null)
; error: 'scope' cannot be null
; at: null
; --- an unknown tag
!0 = !DIBasicType(tag: DW_TAG_nonesuch)
; error: expected a known tag
; at: DW_TAG
; --- a definition that is not distinct
!0 = !DISubprogram(name: "f")
; error: must be 'distinct'
; at: !DISub
; --- a negative unsigned enumerator
!0 = !DIEnumerator(name: "a", value: -1, isUnsigned: true)
; error: cannot be negative
; at: !DIEnum
; --- a local in a node
define void @f(i8 %x, ptr %p) {
  %y = add i8 %x, 1, !note !{i8 %x}
  ret void
}
; error: expected a constant
; at: %x}
