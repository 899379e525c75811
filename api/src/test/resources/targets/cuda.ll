; LLVM release 22
; from: 7
; llc: -mcpu=sm_60
; assembly: bar\.sync
; assembly: bar\.red\.or
; assembly: \.reqntid 64, 2
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @vote(ptr %out, i1 %mine) "nvvm.reqntid"="64,2" "target-cpu"="sm_90" "target-features"="+ptx88,+sm_90" {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %mine)
  %word = zext i1 %any to i32
  store i32 %word, ptr %out
  ret void
}
