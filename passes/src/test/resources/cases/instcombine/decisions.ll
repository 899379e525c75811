; Trees of compares and selects over one or two integers.
declare void @use(i8)
declare void @use.bool(i1)

define i8 @clamp(i8 %x) {
  %high = icmp sgt i8 %x, 31
  %limit = select i1 %high, i8 31, i8 -32
  %moved = add i8 %x, 32
  %inside = icmp ult i8 %moved, 64
  %r = select i1 %inside, i8 %x, i8 %limit
  ret i8 %r
}
;>   %1 = call i8 @llvm.smax.i8(i8 %x, i8 -32)
;>   %r = call i8 @llvm.smin.i8(i8 %1, i8 31)
;>   ret i8 %r

define i8 @limits_that_are_no_clamp(i8 %x) {
  %high = icmp sgt i8 %x, 31
  %limit = select i1 %high, i8 77, i8 -32
  %moved = add i8 %x, 32
  %inside = icmp ult i8 %moved, 64
  %r = select i1 %inside, i8 %x, i8 %limit
  ret i8 %r
}
;> unchanged

define i8 @sign(i8 %x) {
  %some = icmp ne i8 %x, 0
  %one = zext i1 %some to i8
  %up = icmp sgt i8 %x, -1
  %r = select i1 %up, i8 %one, i8 -1
  ret i8 %r
}
;>   %r = call i8 @llvm.scmp.i8.i8(i8 %x, i8 0)
;>   ret i8 %r

define i1 @shifted_out(i8 %x) {
  %s = shl i8 3, %x
  %m = and i8 %s, 30
  %r = icmp eq i8 %m, 0
  ret i1 %r
}
;>   %r = icmp ugt i8 %x, 4
;>   ret i1 %r

define i1 @wraps_or_negative(i8 %x) {
  %p = call {i8, i1} @llvm.ssub.with.overflow.i8(i8 %x, i8 3)
  %o = extractvalue {i8, i1} %p, 1
  %v = extractvalue {i8, i1} %p, 0
  %n = icmp slt i8 %v, 0
  %r = or i1 %o, %n
  ret i1 %r
}
;>   %r = icmp slt i8 %x, 3
;>   ret i1 %r

define i8 @extreme_of_both_extremes(i8 %x, i8 %y) {
  %a = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.umin.i8(i8 %y, i8 %x)
  %r = call i8 @llvm.smin.i8(i8 %a, i8 %b)
  ret i8 %r
}
;>   %r = call i8 @llvm.smin.i8(i8 %x, i8 %y)
;>   ret i8 %r

define i8 @decided_behind_branch(i8 %x, i8 %y) {
  %less = icmp slt i8 %x, %y
  %s = select i1 %less, i8 5, i8 9
  call void @use(i8 %s)
  %more = icmp sgt i8 %x, %y
  br i1 %more, label %yes, label %no
yes:
  ret i8 %s
no:
  ret i8 0
}
;>   %less = icmp slt i8 %x, %y
;>   %s = select i1 %less, i8 5, i8 9
;>   call void @use(i8 %s)
;>   %more = icmp sgt i8 %x, %y
;>   br i1 %more, label %yes, label %no
;> yes:
;>   ret i8 9
;> no:
;>   ret i8 0

define i8 @users_swap(i1 %a, i8 %x, i8 %y) {
  %c = icmp eq i8 %x, 3
  %first = select i1 %c, i8 %x, i8 %y
  call void @use(i8 %first)
  %n = xor i1 %a, true
  %both = select i1 %n, i1 %c, i1 false
  %r = select i1 %both, i8 %y, i8 7
  ret i8 %r
}
;>   %c = icmp ne i8 %x, 3
;>   %first = select i1 %c, i8 %y, i8 %x
;>   call void @use(i8 %first)
;>   %both = select i1 %a, i1 true, i1 %c
;>   %r = select i1 %both, i8 7, i8 %y
;>   ret i8 %r

define i1 @user_cannot_swap(i8 %x, i8 %y) {
  %c = icmp eq i8 %x, 3
  call void @use.bool(i1 %c)
  %d = icmp ult i8 %x, %y
  call void @use.bool(i1 %d)
  %both = and i1 %c, %d
  %r = xor i1 %both, true
  ret i1 %r
}
;> unchanged

define i8 @pair_computed_anyway(i8 %x, i8 %y, i8 %z) {
  %pair = call i8 @llvm.umin.i8(i8 %z, i8 %x)
  call void @use(i8 %pair)
  %inner = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  %r = call i8 @llvm.umin.i8(i8 %inner, i8 %z)
  ret i8 %r
}
;>   %pair = call i8 @llvm.umin.i8(i8 %z, i8 %x)
;>   call void @use(i8 %pair)
;>   %r = call i8 @llvm.umin.i8(i8 %pair, i8 %y)
;>   ret i8 %r

define i8 @settles(i8 %start, i8 %bits, i8 %n) {
entry:
  br label %loop
loop:
  %v = phi i8 [ %start, %entry ], [ %next, %loop ]
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %next = or i8 %v, %bits
  %j = add i8 %i, 1
  %more = icmp ult i8 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %next
}
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i8 [ 0, %entry ], [ %j, %loop ]
;>   %j = add nuw i8 %i, 1
;>   %more = icmp ult i8 %j, %n
;>   br i1 %more, label %loop, label %done
;> done:
;>   %next = or i8 %start, %bits
;>   ret i8 %next

define i1 @only_zero_matters(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %set, label %join
set:
  %odd = or i8 %y, 5
  br label %join
join:
  %p = phi i8 [ %odd, %set ], [ %x, %entry ]
  %m = or i8 %p, %y
  %r = icmp eq i8 %m, 0
  ret i1 %r
}
;> entry:
;>   br i1 %c, label %set, label %join
;> set:
;>   br label %join
;> join:
;>   %p = phi i8 [ 1, %set ], [ %x, %entry ]
;>   %m = or i8 %p, %y
;>   %r = icmp eq i8 %m, 0
;>   ret i1 %r

define i1 @compare_meets_extensions(i1 %c, i8 %x, i4 %y) {
entry:
  br i1 %c, label %a, label %b
a:
  %wide = zext i8 %x to i32
  br label %join
b:
  %other = sext i4 %y to i32
  br label %join
join:
  %p = phi i32 [ %wide, %a ], [ %other, %b ]
  %r = icmp eq i32 %p, 5
  ret i1 %r
}
;> entry:
;>   br i1 %c, label %a, label %b
;> a:
;>   %0 = icmp eq i8 %x, 5
;>   br label %join
;> b:
;>   %1 = icmp eq i4 %y, 5
;>   br label %join
;> join:
;>   %r = phi i1 [ %0, %a ], [ %1, %b ]
;>   ret i1 %r

define i8 @distance_from_inverted_extreme(i8 %x, i8 %y) {
  %a = xor i8 %x, -1
  %b = xor i8 %y, -1
  call void @use(i8 %b)
  %m = call i8 @llvm.smin.i8(i8 %a, i8 %b)
  call void @use(i8 %m)
  %r = sub i8 %a, %m
  ret i8 %r
}
;>   %b = xor i8 %y, -1
;>   call void @use(i8 %b)
;>   %1 = call i8 @llvm.smax.i8(i8 %x, i8 %y)
;>   %m = xor i8 %1, -1
;>   call void @use(i8 %m)
;>   %r = sub i8 %1, %x
;>   ret i8 %r
