; The older layout places everything alike, so it is taken.
; to: 9
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@wide = global i128 0
;> target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
;> target triple = "x86_64-unknown-linux-gnu"
;> @wide = global i128 0, align 16
