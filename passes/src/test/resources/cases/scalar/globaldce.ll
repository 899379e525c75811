; passes: globaldce
; expect: module
$kept = comdat any
$dropped = comdat any
@kept = linkonce_odr global i32 0, comdat
@partner = linkonce_odr global i32 0, comdat($kept)
@dropped = linkonce_odr global i32 0, comdat
@pinned = internal global i32 0
@llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"
@cycle = internal global ptr @unused
@alias = internal alias i32, ptr @dropped
declare void @never_called()

define internal ptr @unused() {
  call void @never_called()
  ret ptr @cycle
}

define ptr @root() {
  ret ptr @kept
}
;> ; LLVM release 22
;> $kept = comdat any
;> @kept = linkonce_odr global i32 0, comdat
;> @partner = linkonce_odr global i32 0, comdat($kept)
;> @pinned = internal global i32 0
;> @llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"
;> define ptr @root() {
;>   ret ptr @kept
;> }
