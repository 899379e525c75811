; LLVM release 22
; passes: inline
target triple = "x86_64-unknown-linux-gnu"
declare void @takes_a_vector(<8 x float>)

define i32 @plain(i32 %x) "target-features"="+sse2" {
  %r = add i32 %x, 1
  ret i32 %r
}
;> unchanged

define void @passes_a_vector() "target-features"="+sse2" {
  call void @takes_a_vector(<8 x float> zeroinitializer)
  ret void
}
;> unchanged

define i32 @richer_caller(i32 %x) "target-features"="+avx,+sse2" {
  call void @passes_a_vector()
  %r = call i32 @plain(i32 %x)
  ret i32 %r
}
;>   call void @passes_a_vector()
;>   %r = add i32 %x, 1
;>   ret i32 %r

define i32 @poorer_caller(i32 %x) "target-features"="+sse" {
  %r = call i32 @plain(i32 %x)
  ret i32 %r
}
;> unchanged
