; LLVM release 22
; from: 18
; assembly: xzr
target triple = "aarch64-unknown-linux-gnu"

define void @large() "probe-stack"="inline-asm" {
  %bytes = alloca [100000 x i8]
  store volatile i8 1, ptr %bytes
  ret void
}
