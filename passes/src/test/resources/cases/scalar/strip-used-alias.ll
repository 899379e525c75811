; passes: strip
; expect: module
@hidden = internal global i32 0
@alias = internal alias i32, ptr @hidden
@llvm.used = appending global [1 x ptr] [ptr @alias], section "llvm.metadata"
;> ; LLVM release 22
;> @0 = internal global i32 0
;> @llvm.used = appending global [1 x ptr] [ptr @alias], section "llvm.metadata"
;> @alias = internal alias i32, ptr @0
