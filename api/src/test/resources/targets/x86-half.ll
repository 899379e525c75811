; LLVM release 22
; from: 15
; assembly: xmm0
target triple = "x86_64-unknown-linux-gnu"

define half @twice(half %x) {
  %sum = fadd half %x, %x
  ret half %sum
}
