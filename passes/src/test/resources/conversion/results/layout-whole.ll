; A struct that is loaded whole is read as its padded twin, and put together again.
; to: 17
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
  %whole = load { i8, i128 }, ptr %p
  ret void
}
;> target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
;> target triple = "x86_64-unknown-linux-gnu"
;> define void @f(ptr %p) {
;>   %1 = load <{ i8, [15 x i8], i128 }>, ptr %p, align 16
;>   %2 = extractvalue <{ i8, [15 x i8], i128 }> %1, 0
;>   %3 = insertvalue { i8, i128 } undef, i8 %2, 0
;>   %4 = extractvalue <{ i8, [15 x i8], i128 }> %1, 2
;>   %whole = insertvalue { i8, i128 } %3, i128 %4, 1
;>   ret void
;> }
