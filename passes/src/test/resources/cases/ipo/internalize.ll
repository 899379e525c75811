; LLVM release 22
; passes: internalize,globaldce
; expect: module
@llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"

define void @kept() {
  ret void
}

define internal void @unused() {
  ret void
}
@table = global i32 1
;> ; LLVM release 22
;> @llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"
;> define void @kept() {
;>   ret void
;> }
