; Padding cannot keep a struct that is loaded whole, so the newer layout stays.
; to: 17
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
  %whole = load { i8, i128 }, ptr %p
  ret void
}
;> note: lossy for LLVM 17: data layout that the older backend lacks (1)
;> target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
;> target triple = "x86_64-unknown-linux-gnu"
;> define void @f(ptr %p) {
;>   %whole = load { i8, i128 }, ptr %p, align 16
;>   ret void
;> }
