; LLVM release 22

declare void @keep(ptr)

define ptr @advance_or_not(i1 %c, ptr %p, i64 %n) {
  %on = getelementptr inbounds float, ptr %p, i64 %n
  %at = select i1 %c, ptr %on, ptr %p
  ret ptr %at
}
;>   %1 = select i1 %c, i64 %n, i64 0
;>   %at = getelementptr inbounds float, ptr %p, i64 %1
;>   ret ptr %at

define ptr @nested_inbounds(i1 %c, ptr %p, i64 %m, i64 %n) {
  %near = getelementptr inbounds nuw float, ptr %p, i64 %m
  %far = getelementptr inbounds nuw float, ptr %near, i64 %n
  %at = select i1 %c, ptr %near, ptr %far
  ret ptr %at
}
;>   %1 = select i1 %c, i64 0, i64 %n
;>   %2 = add nsw i64 %m, %1
;>   %at = getelementptr inbounds float, ptr %p, i64 %2
;>   ret ptr %at

define ptr @nested_one_inbounds(i1 %c, ptr %p, i64 %m, i64 %n) {
  %near = getelementptr inbounds float, ptr %p, i64 %m
  %far = getelementptr float, ptr %near, i64 %n
  %at = select i1 %c, ptr %far, ptr %near
  ret ptr %at
}
;>   %1 = select i1 %c, i64 %n, i64 0
;>   %2 = add i64 %m, %1
;>   %at = getelementptr float, ptr %p, i64 %2
;>   ret ptr %at

define ptr @narrow_steps_do_not_wrap(ptr %p, i16 %m, i16 %n) {
  %near = getelementptr float, ptr %p, i16 %m
  %far = getelementptr float, ptr %near, i16 %n
  ret ptr %far
}
;>   %1 = sext i16 %m to i64
;>   %2 = sext i16 %n to i64
;>   %3 = add nsw i64 %1, %2
;>   %far = getelementptr float, ptr %p, i64 %3
;>   ret ptr %far

define ptr @inner_address_is_kept(ptr %p, i64 %m, i64 %n) {
  %near = getelementptr float, ptr %p, i64 %m
  call void @keep(ptr %near)
  %far = getelementptr float, ptr %near, i64 %n
  ret ptr %far
}
;> unchanged

define ptr @rows_differ(i1 %c, ptr %p, i64 %r, i64 %s, i64 %k) {
  %a = getelementptr inbounds [7 x float], ptr %p, i64 %r, i64 %k
  %b = getelementptr [7 x float], ptr %p, i64 %s, i64 %k
  %at = select i1 %c, ptr %a, ptr %b
  ret ptr %at
}
;>   %1 = select i1 %c, i64 %r, i64 %s
;>   %at = getelementptr [7 x float], ptr %p, i64 %1, i64 %k
;>   ret ptr %at

define ptr @fields_cannot_be_selected(i1 %c, ptr %p, i64 %r) {
  %a = getelementptr { i8, i8, i8 }, ptr %p, i64 %r, i32 1
  %b = getelementptr { i8, i8, i8 }, ptr %p, i64 %r, i32 2
  %at = select i1 %c, ptr %a, ptr %b
  ret ptr %at
}
;> unchanged

define ptr @constant_steps_add_up(ptr %p) {
  %a = getelementptr inbounds i32, ptr %p, i32 3
  %b = getelementptr inbounds { i8, i16 }, ptr %a, i64 1, i32 1
  ret ptr %b
}
;>   %b = getelementptr inbounds i8, ptr %p, i64 18
;>   ret ptr %b

define i1 @compare_indices(ptr %p, i64 %m, i64 %n) {
  %a = getelementptr inbounds i32, ptr %p, i64 %m
  %b = getelementptr inbounds i32, ptr %p, i64 %n
  %below = icmp ult ptr %a, %b
  ret i1 %below
}
;>   %below = icmp slt i64 %m, %n
;>   ret i1 %below

define i1 @wrapping_steps_are_not_ordered(ptr %p, i64 %m, i64 %n) {
  %a = getelementptr i32, ptr %p, i64 %m
  %b = getelementptr i32, ptr %p, i64 %n
  %below = icmp ult ptr %a, %b
  ret i1 %below
}
;> unchanged

define i64 @distance(ptr %p, i64 %n) {
  %end = getelementptr inbounds i8, ptr %p, i64 %n
  %a = ptrtoint ptr %end to i64
  %b = ptrtoint ptr %p to i64
  %bytes = sub i64 %a, %b
  ret i64 %bytes
}
;>   ret i64 %n

define ptr @round_trip_changes_provenance(ptr %p) {
  %address = ptrtoint ptr %p to i64
  %q = inttoptr i64 %address to ptr
  ret ptr %q
}
;> unchanged
