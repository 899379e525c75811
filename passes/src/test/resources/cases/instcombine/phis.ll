; LLVM release 22

target datalayout = "n16:32"

declare i16 @source16()
declare i11 @source11()
declare i48 @source48()
declare void @sink(i16, i16)

define i23 @cast_stays_out_of_native_phi(i1 %c) {
entry:
  br i1 %c, label %fetch, label %done
fetch:
  %got = call i16 @source16()
  br label %done
done:
  %v = phi i16 [ 3, %entry ], [ %got, %fetch ]
  %r = sext i16 %v to i23
  ret i23 %r
}
;> unchanged

define i23 @cast_does_not_widen_odd_phi(i1 %c) {
entry:
  br i1 %c, label %fetch, label %done
fetch:
  %got = call i11 @source11()
  br label %done
done:
  %v = phi i11 [ 3, %entry ], [ %got, %fetch ]
  %r = sext i11 %v to i23
  ret i23 %r
}
;> unchanged

define i32 @cast_makes_phi_native(i1 %c) {
entry:
  br i1 %c, label %fetch, label %done
fetch:
  %got = call i11 @source11()
  br label %done
done:
  %v = phi i11 [ -3, %entry ], [ %got, %fetch ]
  %r = sext i11 %v to i32
  ret i32 %r
}
;> entry:
;>   br i1 %c, label %fetch, label %done
;> fetch:
;>   %got = call i11 @source11()
;>   %0 = sext i11 %got to i32
;>   br label %done
;> done:
;>   %r = phi i32 [ -3, %entry ], [ %0, %fetch ]
;>   ret i32 %r

define void @odd_phi_is_sliced(i1 %c) {
entry:
  br i1 %c, label %fetch, label %done
fetch:
  %got = call i48 @source48()
  br label %done
done:
  %v = phi i48 [ 327687, %entry ], [ %got, %fetch ]
  %low = trunc i48 %v to i16
  %shifted = lshr i48 %v, 16
  %high = trunc i48 %shifted to i16
  call void @sink(i16 %low, i16 %high)
  ret void
}
;> entry:
;>   br i1 %c, label %fetch, label %done
;> fetch:
;>   %got = call i48 @source48()
;>   %0 = lshr i48 %got, 16
;>   %1 = trunc i48 %0 to i16
;>   %2 = trunc i48 %got to i16
;>   br label %done
;> done:
;>   %low = phi i16 [ 7, %entry ], [ %2, %fetch ]
;>   %high = phi i16 [ 5, %entry ], [ %1, %fetch ]
;>   call void @sink(i16 %low, i16 %high)
;>   ret void

define void @slicing_would_double_the_casts(i1 %c, i48 %given) {
entry:
  br i1 %c, label %fetch, label %done
fetch:
  %got = call i48 @source48()
  br label %done
done:
  %v = phi i48 [ %given, %entry ], [ %got, %fetch ]
  %low = trunc i48 %v to i16
  %shifted = lshr i48 %v, 16
  %high = trunc i48 %shifted to i16
  call void @sink(i16 %low, i16 %high)
  ret void
}
;> unchanged

define i32 @common_operation_keeps_common_flags(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %left, label %right
left:
  %x = mul nuw nsw i32 %a, 7
  br label %done
right:
  %y = mul nsw i32 %b, 7
  br label %done
done:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}
;> entry:
;>   br i1 %c, label %left, label %right
;> left:
;>   br label %done
;> right:
;>   br label %done
;> done:
;>   %0 = phi i32 [ %a, %left ], [ %b, %right ]
;>   %r = mul nsw i32 %0, 7
;>   ret i32 %r

define i1 @phi_repeats_the_branch(i1 %c) {
entry:
  br i1 %c, label %left, label %done
left:
  br label %done
done:
  %r = phi i1 [ false, %entry ], [ true, %left ]
  ret i1 %r
}
;> entry:
;>   br i1 %c, label %left, label %done
;> left:
;>   br label %done
;> done:
;>   ret i1 %c

define i32 @undef_entry_is_not_poison(i1 %c, i32 %a) {
entry:
  br i1 %c, label %left, label %done
left:
  br label %done
done:
  %r = phi i32 [ undef, %entry ], [ %a, %left ]
  ret i32 %r
}
;> unchanged

define i32 @dead_edge(i32 %a) {
entry:
  br i1 false, label %never, label %done
never:
  %q = udiv i32 7, %a
  br label %done
done:
  %r = phi i32 [ %a, %entry ], [ %q, %never ]
  ret i32 %r
}
;> entry:
;>   br i1 false, label %never, label %done
;> never:
;>   br label %done
;> done:
;>   ret i32 %a

define i16 @follower(i16 %start) {
entry:
  br label %loop
loop:
  %count = phi i16 [ 0, %entry ], [ %next, %loop ]
  %unused = phi i16 [ 5, %entry ], [ %tripled, %loop ]
  %shadow = phi i16 [ %start, %entry ], [ %moved, %loop ]
  %next = add i16 %count, 1
  %tripled = mul i16 %unused, 3
  %moved = add i16 %next, %start
  %more = icmp ult i16 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret i16 %shadow
}
;> entry:
;>   br label %loop
;> loop:
;>   %count = phi i16 [ 0, %entry ], [ %next, %loop ]
;>   %next = add nuw nsw i16 %count, 1
;>   %more = icmp ult i16 %count, 3
;>   br i1 %more, label %loop, label %done
;> done:
;>   %moved = add i16 %count, %start
;>   ret i16 %moved

define i32 @swapped_phis(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %left, label %done
left:
  br label %done
done:
  %x = phi i32 [ %a, %entry ], [ %b, %left ]
  %y = phi i32 [ %b, %entry ], [ %a, %left ]
  %r = mul i32 %x, %y
  ret i32 %r
}
;> entry:
;>   br i1 %c, label %left, label %done
;> left:
;>   br label %done
;> done:
;>   %r = mul i32 %a, %b
;>   ret i32 %r

define i8 @switch_on_offset(i8 %a) {
entry:
  %shifted = add i8 %a, 10
  switch i8 %shifted, label %other [
    i8 3, label %found
  ]
found:
  ret i8 1
other:
  ret i8 2
}
;> entry:
;>   switch i8 %a, label %other [
;>     i8 -7, label %found
;>   ]
;> found:
;>   ret i8 1
;> other:
;>   ret i8 2
