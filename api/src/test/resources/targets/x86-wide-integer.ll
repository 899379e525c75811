; LLVM release 22
; from: 18
; assembly: rsp
target triple = "x86_64-unknown-linux-gnu"

define i128 @split(ptr %a, i128 %b, i128 %c, i128 %d) {
  ret i128 %d
}
