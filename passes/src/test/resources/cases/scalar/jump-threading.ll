; LLVM release 22
; passes: jump-threading
declare void @effect(i32)
declare void @barrier() convergent

define i32 @known_from_one_side(i1 %c, i1 %d) {
  br i1 %c, label %a, label %b
a:
  call void @effect(i32 1)
  br label %join
b:
  call void @effect(i32 2)
  br label %join
join:
  %e = phi i1 [ true, %a ], [ %d, %b ]
  br i1 %e, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
;>   br i1 %c, label %a, label %b
;> a:
;>   call void @effect(i32 1)
;>   br label %yes
;> b:
;>   call void @effect(i32 2)
;>   br i1 %d, label %yes, label %no
;> yes:
;>   ret i32 1
;> no:
;>   ret i32 0

define i32 @barrier_is_not_copied(i1 %c, i1 %d) convergent {
  br i1 %c, label %a, label %b
a:
  call void @effect(i32 1)
  br label %join
b:
  call void @effect(i32 2)
  br label %join
join:
  %e = phi i1 [ true, %a ], [ %d, %b ]
  call void @barrier()
  br i1 %e, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
;> unchanged
