; A call that is made inside a funclet names it, and assembly loses what only intrinsics may have.
; to: 13
target triple = "x86_64-pc-windows-msvc"
declare void @work(float)
declare i32 @__CxxFrameHandler3(...)

define void @f(float %x, ptr %p) personality ptr @__CxxFrameHandler3 {
  call void asm "", "=*m"(ptr elementtype(i16) %p)
  invoke void @work(float %x) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br label %more
more:
  %y = call float @llvm.cosh.f32(float %x)
  call void @work(float %y) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  %z = call float @llvm.cosh.f32(float %x)
  ret void
}
;> target triple = "x86_64-pc-windows-msvc"
;> declare void @work(float)
;> declare i32 @__CxxFrameHandler3(...)
;> define void @f(float %x, i8* %p) personality i8* bitcast (i32 (...)* @__CxxFrameHandler3 to i8*) {
;>   %1 = bitcast i8* %p to i16*
;>   call void asm "", "=*m"(i16* %1)
;>   invoke void @work(float %x)
;>           to label %done unwind label %cleanup
;> cleanup:
;>   %pad = cleanuppad within none []
;>   br label %more
;> more:
;>   %y = call float @coshf(float %x) [ "funclet"(token %pad) ]
;>   call void @work(float %y) [ "funclet"(token %pad) ]
;>   cleanupret from %pad unwind to caller
;> done:
;>   %z = call float @coshf(float %x)
;>   ret void
;> }
;> declare float @coshf(float) #0
;> attributes #0 = { nounwind }
