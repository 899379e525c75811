; LLVM release 22
; from: 11
; assembly: serialize
target triple = "x86_64-unknown-linux-gnu"

define void @fence() "target-features"="+serialize" {
  call void @llvm.x86.serialize()
  ret void
}
