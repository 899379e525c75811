; LLVM release 22
; Two small functions as a front end might leave them, for instcombine to tidy.
source_filename = "pixels.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; The address of a pixel, or of the start of its row.
define ptr @locate(ptr %image, i64 %start, i64 %column, i1 %inside) {
  %row = getelementptr inbounds i32, ptr %image, i64 %start
  %pixel = getelementptr inbounds i32, ptr %row, i64 %column
  %address = select i1 %inside, ptr %pixel, ptr %row
  ret ptr %address
}

; Half of a brightness, worked out in double precision for no good reason.
define float @dim(float %brightness) {
  %wide = fpext float %brightness to double
  %factor = fdiv double 1.0, 2.0
  %half = fmul double %wide, %factor
  %narrow = fptrunc double %half to float
  ret float %narrow
}
