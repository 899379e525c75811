; --- an undefined type
%a = type { %b }
; error: none is defined as '%b'
; at: %b
; --- a type defined twice
%a = type {}
%a = type opaque
; error: is defined twice
; at: %a = type opaque
; --- an alias used early
%a = type { %b }
%b = type i8
; error: only a struct type
; at: %b = type
; --- void in an array
@a = external global [1 x void]
; error: only a function's result can be void
; at: void
; --- a pointer to ptr
; LLVM release 22
declare void @f(ptr*)
; error: write 'ptr'
; at: *
; --- an undeclared global
@a = global ptr @b
; error: '@b' is never declared
; at: @b
; --- a global defined twice
@a = global i8 0
declare void @a()
; error: '@a' is defined twice
; at: @a()
; --- a global in another address space
@a = global ptr addrspace(1) @a
; error: this global has type ptr, but ptr addrspace(1) is expected
; at: @a
; --- an undefined comdat
@a = global i8 0, comdat
; error: '$a' is never defined
; at: comdat
; --- an internal declaration
declare internal void @f()
; error: declaration cannot be internal
; at: internal
; --- an inexact float
@a = global float 0.1
; error: not exact as a float
; at: 0.1
; --- a float of another format
@a = global fp128 1.0
; error: literal of double, not of fp128
; at: 1.0
; --- too few elements
@a = global [2 x i8] [i8 1]
; error: cannot have 1 elements
; at: [i8 1]
; --- an element of another type
@a = global [2 x i8] [i8 1, i16 2]
; error: expected an element of type i8
; at: i16
; --- an alignment of three
@a = global i8 0, align 3
; error: power of two
; at: 3
; --- a misspelled attribute
declare void @f(ptr nonull)
; error: did you mean 'nonnull'?
; at: nonull
; --- an attribute out of place
declare void @f(ptr nounwind)
; error: not an attribute of a parameter
; at: nounwind
; --- a block of a declaration
@a = global ptr blockaddress(@f, %b)
declare void @f()
; error: has no blocks
; at: %b
; --- a bad layout
target datalayout = "q"
; error: layout
; at: "q"
