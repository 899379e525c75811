; --- common variable must be zero
; LLVM release 22
@g = common global i8 1

; --- only an array variable
; LLVM release 22
@g = appending global i8 1

; --- aliases cannot form a cycle
; LLVM release 22
@a = alias i8, ptr @b
@b = alias i8, ptr @a

; --- must lead to a definition
; LLVM release 22
@g = external global i8
@a = alias i8, ptr getelementptr (i8, ptr @g, i64 1)

; --- valid: two ways to one alias
; LLVM release 22
@g = global i8 0
@a = alias i8, ptr @g
@b = alias i8, ptr getelementptr (i8, ptr @a, i64 ptrtoint (ptr @a to i64))

; --- resolver of an ifunc must be a definition
; LLVM release 22
declare ptr @r()
@i = ifunc void (), ptr @r

; --- named variable, function or alias
; LLVM release 22
@llvm.used = appending global [1 x ptr] [ptr inttoptr (i64 8 to ptr)]

; --- scalable
; LLVM release 22
@g = external global <vscale x 1 x i8>

; --- address of an intrinsic
; LLVM release 22
declare void @llvm.trap()
@g = global ptr @llvm.trap

; --- same key
; LLVM release 22
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"k", i32 1}
!1 = !{i32 2, !"k", i32 1}

; --- required module flag
; LLVM release 22
!llvm.module.flags = !{!0}
!0 = !{i32 3, !"k", !{!"other", i32 1}}
