; LLVM release 22
; passes: function-attrs
; expect: module
@type = external constant i8
declare void @thrower()
declare i32 @personality(...)

define void @catches_one_type() personality ptr @personality {
  invoke void @thrower() to label %ok unwind label %pad
ok:
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr @type
  ret void
}

define void @catches_all() personality ptr @personality {
  invoke void @thrower() to label %ok unwind label %pad
ok:
  ret void
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret void
}

define void @once() norecurse {
  call void @twice(i1 false)
  ret void
}

define void @twice(i1 %c) {
  br i1 %c, label %more, label %out
more:
  call void @once()
  ret void
out:
  ret void
}
;> ; LLVM release 22
;> @type = external constant i8
;> declare void @thrower()
;> declare i32 @personality(...)
;> define void @catches_one_type() personality ptr @personality {
;>   invoke void @thrower()
;>           to label %ok unwind label %pad
;> ok:                                               ; preds = %0
;>   ret void
;> pad:                                              ; preds = %0
;>   %e = landingpad { ptr, i32 }
;>           catch ptr @type
;>   ret void
;> }
;> ; Function Attrs: nounwind
;> define void @catches_all() #0 personality ptr @personality {
;>   invoke void @thrower()
;>           to label %ok unwind label %pad
;> ok:                                               ; preds = %0
;>   ret void
;> pad:                                              ; preds = %0
;>   %e = landingpad { ptr, i32 }
;>           catch ptr null
;>   ret void
;> }
;> ; Function Attrs: nofree norecurse nosync nounwind memory(none)
;> define void @once() #1 {
;>   call void @twice(i1 false)
;>   ret void
;> }
;> ; Function Attrs: nofree nosync nounwind memory(none)
;> define void @twice(i1 %c) #2 {
;>   br i1 %c, label %more, label %out
;> more:                                             ; preds = %0
;>   call void @once()
;>   ret void
;> out:                                              ; preds = %0
;>   ret void
;> }
;> attributes #0 = { nounwind }
;> attributes #1 = { nofree norecurse nosync nounwind memory(none) }
;> attributes #2 = { nofree nosync nounwind memory(none) }
