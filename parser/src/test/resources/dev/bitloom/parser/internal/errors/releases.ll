; --- an instruction
; LLVM release 9
define void @f() {
  %y = freeze i8 0
  ret void
}
; error: 'freeze' needs LLVM 10 or later, not LLVM 9
; at: freeze
; --- a flag
; LLVM release 17
define void @f(i8 %x, ptr %p) {
  %y = or disjoint i8 %x, 1
  ret void
}
; error: or disjoint needs LLVM 18
; at: disjoint
; --- a type
; LLVM release 8
declare void @f(<vscale x 1 x i8>)
; error: needs LLVM 9
; at: <vscale
; --- a constant
; LLVM release 11
@a = global i8 poison
; error: poison needs LLVM 12
; at: poison
; --- an attribute
; LLVM release 15
declare void @f() memory(none)
; error: 'memory' needs LLVM 16
; at: memory
; --- an attribute's value
; LLVM release 14
declare void @f() uwtable(sync)
; error: needs LLVM 15
; at: uwtable
; --- a calling convention
; LLVM release 12
declare swifttailcc void @f()
; error: swifttailcc needs LLVM 13
; at: swifttailcc
; --- a debug field
; LLVM release 20
!0 = !DILocation(scope: !{}, atomGroup: 1)
; error: needs LLVM 21
; at: atomGroup
; --- a debug record
; LLVM release 18
define void @f(i8 %x, ptr %p) {
  #dbg_label(!0, !0)
  ret void
}
; error: needs LLVM 19
; at: #dbg_label
; --- a constant expression that went away
; LLVM release 22
@a = global i8 mul (i8 1, i8 2)
; error: exists only up to LLVM 20
; at: mul
; --- a struct that holds itself
; LLVM release 20
%a = type { [1 x %a] }
; error: exists only up to LLVM 19
; at: %a = type
; --- no release has both
declare void @f(x86_mmx, ptr captures(none), ptr dead_on_return)
; error: makes this text LLVM 19, but: 'captures' needs LLVM 20
; at: captures
; --- an operation in an expression
; LLVM release 18
!0 = !DIExpression(DW_OP_LLVM_extract_bits_zext, 0, 1)
; error: needs LLVM 19
; at: DW_OP
; --- a value of a debug field
; LLVM release 10
!0 = !DIFile(filename: "a", directory: "", checksumkind: CSK_SHA256, checksum: "")
; error: needs LLVM 11
; at: CSK
; --- a wide enumerator
; LLVM release 10
!0 = !DIEnumerator(name: "a", value: 18446744073709551616, isUnsigned: true)
; error: an enumerator over 64 bits needs LLVM 11
; at: !DIEnum
