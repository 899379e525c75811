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

define i32 @assumed_on_one_way_in(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %sure, label %join
sure:
  %large = icmp ugt i32 %x, 40
  call void @llvm.assume(i1 %large)
  br label %join
join:
  %v = phi i32 [ %x, %sure ], [ %y, %entry ]
  %none = icmp eq i32 %v, 0
  br i1 %none, label %empty, label %full
empty:
  ret i32 0
full:
  ret i32 1
}
;> entry:
;>   br i1 %c, label %sure, label %join
;> sure:
;>   %large = icmp ugt i32 %x, 40
;>   call void @llvm.assume(i1 %large)
;>   br label %full
;> join:
;>   %v = phi i32 [ %y, %entry ]
;>   %none = icmp eq i32 %v, 0
;>   br i1 %none, label %empty, label %full
;> empty:
;>   ret i32 0
;> full:
;>   ret i32 1

define i32 @computed_before_its_operand_is_tested(i32 %x) {
entry:
  %digit = add i32 %x, -48
  %is_digit = icmp ult i32 %digit, 10
  %control = icmp ult i32 %x, 32
  br i1 %control, label %side, label %join
side:
  call void @effect(i32 1)
  br label %join
join:
  br i1 %is_digit, label %yes, label %no
yes:
  ret i32 %digit
no:
  ret i32 -1
}
;> entry:
;>   %digit = add i32 %x, -48
;>   %is_digit = icmp ult i32 %digit, 10
;>   %control = icmp ult i32 %x, 32
;>   br i1 %control, label %side, label %join
;> side:
;>   call void @effect(i32 1)
;>   br label %no
;> join:
;>   br i1 %is_digit, label %yes, label %no
;> yes:
;>   ret i32 %digit
;> no:
;>   ret i32 -1
