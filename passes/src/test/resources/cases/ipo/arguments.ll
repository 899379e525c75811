; LLVM release 22
; passes: function-attrs,argpromotion,deadargelim
; expect: module

define internal i32 @callee(ptr %p, i32 %unused) {
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @caller(ptr %p) {
  %r = call i32 @callee(ptr %p, i32 9)
  ret i32 %r
}
;> ; LLVM release 22
;> ; Function Attrs: nofree norecurse nosync nounwind willreturn memory(argmem: read)
;> define i32 @caller(ptr readonly captures(none) %p) #0 {
;>   %1 = load i32, ptr %p, align 4
;>   %r = call i32 @callee(i32 %1)
;>   ret i32 %r
;> }
;> ; Function Attrs: nofree norecurse nosync nounwind willreturn memory(argmem: read)
;> define internal i32 @callee(i32 %0) #0 {
;>   ret i32 %0
;> }
;> attributes #0 = { nofree norecurse nosync nounwind willreturn memory(argmem: read) }
