; The older layout would move a field, so its padding is spelled out.
; to: 17
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%wide = type { i8, i128, i8 }

@table = global [1 x %wide] [%wide { i8 1, i128 2, i8 3 }]
@last = global ptr getelementptr (%wide, ptr @table, i64 0, i32 2)

define ptr @f(ptr byval(%wide) %p, i64 %i) {
  %local = alloca %wide
  %field = getelementptr [1 x %wide], ptr @table, i64 0, i64 %i, i32 1
  ret ptr %field
}
;> target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
;> target triple = "x86_64-unknown-linux-gnu"
;> %wide.padded = type <{ i8, [15 x i8], i128, i8, [15 x i8] }>
;> @table = global [1 x %wide.padded] [%wide.padded <{ i8 1, [15 x i8] zeroinitializer, i128 2, i8 3, [15 x i8] zeroinitializer }>], align 16
;> @last = global ptr getelementptr (%wide.padded, ptr @table, i64 0, i32 3)
;> define ptr @f(ptr byval(%wide.padded) align 16 %p, i64 %i) {
;>   %local = alloca %wide.padded, align 16
;>   %field = getelementptr [1 x %wide.padded], ptr @table, i64 0, i64 %i, i32 2
;>   ret ptr %field
;> }
