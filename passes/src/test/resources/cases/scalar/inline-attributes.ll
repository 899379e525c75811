; passes: inline
; expect: module
declare void @work(i8)

define internal void @guarded() sspstrong {
  call void @work(i8 1)
  ret void
}

define internal void @forced() alwaysinline sspreq "probe-stack"="probe" "stack-probe-size"="512" "no-builtins" "no-infs-fp-math"="false" {
  call void @work(i8 2)
  ret void
}

define void @unguarded() "stack-probe-size"="4096" "no-infs-fp-math"="true" {
  call void @guarded()
  call void @forced()
  ret void
}

define void @weakly_guarded() ssp {
  call void @guarded()
  ret void
}
;> ; LLVM release 22
;> declare void @work(i8)
;> ; Function Attrs: sspstrong
;> define internal void @guarded() #0 {
;>   call void @work(i8 1)
;>   ret void
;> }
;> define void @unguarded() #1 {
;>   call void @guarded()
;>   call void @work(i8 2)
;>   ret void
;> }
;> ; Function Attrs: sspstrong
;> define void @weakly_guarded() #0 {
;>   call void @work(i8 1)
;>   ret void
;> }
;> attributes #0 = { sspstrong }
;> attributes #1 = { "no-builtins" "probe-stack"="probe" "stack-probe-size"="512" }
