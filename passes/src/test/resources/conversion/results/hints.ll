; Hints go if the target lacks them or reads them more strictly; others are respelled.
; to: 15 lossy
@table = global [4 x ptr] zeroinitializer, code_model "large"
@point = global ptr getelementptr inbounds nuw inrange(0, 8) (i8, ptr @table, i64 8)

define range(i32 0, 9) i32 @f(ptr captures(none) %p, i64 %i, i32 %x) memory(read, argmem: readwrite) {
  %maybe_zero = getelementptr inbounds i8, ptr %p, i64 %i
  %nonzero = getelementptr inbounds nuw i8, ptr %p, i64 1
  %a = load ptr, ptr %maybe_zero, !nonnull !{}
  %b = load ptr, ptr %nonzero, !nonnull !{}, !noundef !{}
  %c = icmp samesign ult i32 %x, 3
  %r = select i1 %c, i32 1, i32 2, !prof !{!"branch_weights", !"expected", i32 9, i32 1}
  call void @llvm.assume(i1 true) ["nonnull"(ptr %a), "separate_storage"(ptr %a, ptr %b)]
  ret i32 %r
}

declare void @reads(ptr) memory(argmem: read)
;> note: dropped for LLVM 15: inrange offsets (1); flag nuw (2), samesign (1); inbounds on a step that may be zero (1); assumption bundle separate_storage (1); attribute range (1); precision of memory(...) (1); !nonnull, !range or !align without !noundef (1); attachment origin of !prof (1)
;> note: lossy for LLVM 15: code_model (1)
;> @table = global [4 x ptr] zeroinitializer
;> @point = global ptr getelementptr inbounds (i8, ptr @table, i64 8)
;> define i32 @f(ptr nocapture %p, i64 %i, i32 %x) {
;>   %maybe_zero = getelementptr i8, ptr %p, i64 %i
;>   %nonzero = getelementptr inbounds i8, ptr %p, i64 1
;>   %a = load ptr, ptr %maybe_zero, align 8
;>   %b = load ptr, ptr %nonzero, align 8, !nonnull !0, !noundef !0
;>   %c = icmp ult i32 %x, 3
;>   %r = select i1 %c, i32 1, i32 2, !prof !1
;>   call void @llvm.assume(i1 true) [ "nonnull"(ptr %a) ]
;>   ret i32 %r
;> }
;> declare void @reads(ptr) #0
;> declare void @llvm.assume(i1 noundef) #1
;> attributes #0 = { argmemonly readonly }
;> attributes #1 = { inaccessiblememonly nocallback nofree nosync nounwind willreturn }
;> !0 = !{}
;> !1 = !{!"branch_weights", i32 9, i32 1}
