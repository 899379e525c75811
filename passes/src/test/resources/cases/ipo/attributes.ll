; LLVM release 22
; passes: inferattrs,function-attrs
; expect: module
target triple = "x86_64-unknown-linux-gnu"
declare i64 @strlen(ptr)

define i32 @only_reads(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

define weak i32 @may_be_replaced(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
;> ; LLVM release 22
;> target triple = "x86_64-unknown-linux-gnu"
;> ; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: read)
;> declare i64 @strlen(ptr readonly captures(none)) #0
;> ; Function Attrs: nofree norecurse nosync nounwind willreturn memory(argmem: read)
;> define i32 @only_reads(ptr readonly captures(none) %p) #1 {
;>   %r = load i32, ptr %p, align 4
;>   ret i32 %r
;> }
;> define weak i32 @may_be_replaced(ptr %p) {
;>   %r = load i32, ptr %p, align 4
;>   ret i32 %r
;> }
;> attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: read) }
;> attributes #1 = { nofree norecurse nosync nounwind willreturn memory(argmem: read) }
