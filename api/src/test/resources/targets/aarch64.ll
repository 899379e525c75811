; LLVM release 22
; from: 8
; assembly: pacia|hint\s+#25
target triple = "aarch64-unknown-linux-gnu"

define void @guarded() "branch-target-enforcement" "sign-return-address"="all" "target-cpu"="neoverse-v2" {
  ret void
}
