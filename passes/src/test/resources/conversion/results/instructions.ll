; to: 7 lossy
define float @plain(float %x, ptr %p) "frame-pointer"="all" "probe-stack"="inline-asm" {
  %negated = fneg nnan float %x
  %flipped = fneg float %negated
  %frozen = freeze float %flipped
  %address = ptrtoaddr ptr %p to i64
  %tangent = call float @llvm.tan.f32(float %frozen)
  %r = select nsz i1 true, float %tangent, float poison
  ret float %r
}

define float @atomics(ptr %p, ptr %q, i1 %c) {
entry:
  %pointer = atomicrmw xchg ptr %q, ptr null acquire
  %old = atomicrmw volatile fadd ptr %p, float 1.0 syncscope("agent") acq_rel
  br i1 %c, label %exit, label %exit
exit:
  %r = phi float [ %old, %entry ], [ %old, %entry ]
  ret float %r
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
;> note: dropped for LLVM 7: flag nsz (1)
;> note: lossy for LLVM 7: protection attribute probe-stack (1)
;> define float @plain(float %x, i8* %p) #0 {
;>   %1 = alloca float, align 4
;>   %negated = fsub nnan float -0.000000e+00, %x
;>   %2 = bitcast float %negated to i32
;>   %3 = xor i32 %2, -2147483648
;>   %flipped = bitcast i32 %3 to float
;>   store volatile float %flipped, float* %1, align 4
;>   %frozen = load volatile float, float* %1, align 4
;>   %address = ptrtoint i8* %p to i64
;>   %tangent = call float @tanf(float %frozen)
;>   %r = select i1 true, float %tangent, float undef
;>   ret float %r
;> }
;> define float @atomics(i32* %p, i64* %q, i1 %c) {
;> entry:
;>   %0 = ptrtoint i8* null to i64
;>   %1 = atomicrmw xchg i64* %q, i64 %0 acquire
;>   %pointer = inttoptr i64 %1 to i8*
;>   %2 = load atomic i32, i32* %p syncscope("agent") monotonic, align 4
;>   br label %atomic.retry
;> atomic.retry:
;>   %3 = phi i32 [ %2, %entry ], [ %7, %atomic.retry ]
;>   %old = bitcast i32 %3 to float
;>   %4 = fadd float %old, 1.000000e+00
;>   %5 = bitcast float %4 to i32
;>   %6 = cmpxchg volatile i32* %p, i32 %3, i32 %5 syncscope("agent") acq_rel acquire
;>   %7 = extractvalue { i32, i1 } %6, 0
;>   %8 = extractvalue { i32, i1 } %6, 1
;>   br i1 %8, label %atomic.done, label %atomic.retry
;> atomic.done:
;>   br i1 %c, label %exit, label %exit
;> exit:
;>   %r = phi float [ %old, %atomic.done ], [ %old, %atomic.done ]
;>   ret float %r
;> }
;> declare float @tanf(float) #1
;> attributes #0 = { "no-frame-pointer-elim"="true" }
;> attributes #1 = { nounwind }
;> !llvm.module.flags = !{!0}
;> !0 = !{i32 7, !"PIC Level", i32 2}
