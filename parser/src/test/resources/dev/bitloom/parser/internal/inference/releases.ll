; --- no pointers
declare void @f()
; is: 22 opaque
; --- a star in a string or a comment * is no pointer
@s = global [1 x i8] c"*"
; is: 22 opaque
; --- typed pointers alone
declare void @f(i8*)
; is: 14 typed
; --- typed pointers with something newer
declare void @f(i8*) memory(none)
; is: 22 opaque
; --- both forms
declare void @f(i8*, ptr)
; is: 22 opaque
; --- typed pointers with something older
declare void @f(i8* sret)
; is: 11 typed
; --- the last release with every constant expression used
@a = global i64 mul (i64 shl (i64 ptrtoint (ptr @a to i64), i64 1), i64 3)
; is: 18 opaque
; --- a type that went away
declare void @f(x86_mmx)
; is: 19 opaque
; --- a layout that went away
target datalayout = "i8:16"
; is: 15 opaque
; --- the comment, after the module's name
; ModuleID = 'a'
source_filename = "a"
; LLVM release 9
; is: 9 typed
; --- 15 keeps the form that it is given
; LLVM release 15
declare void @f(i8*)
; is: 15 typed
; --- a printed module of 16 keeps typed pointers
; LLVM release 16
declare void @f(i8*)
; is: 16 typed
; --- a printed module of 14 keeps opaque pointers
; LLVM release 14
declare void @f(ptr)
; is: 14 opaque
