; LLVM release 22
; passes: gvn
declare void @effect()

define i32 @commuted_in_a_later_block(i32 %x, i32 %y, i1 %c) {
  %a = add nsw i32 %x, %y
  br i1 %c, label %then, label %else
then:
  %b = add i32 %y, %x
  ret i32 %b
else:
  ret i32 %a
}
;>   %a = add i32 %x, %y
;>   br i1 %c, label %then, label %else
;> then:
;>   ret i32 %a
;> else:
;>   ret i32 %a

define i32 @stored_on_both_paths(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %join
b:
  store i32 2, ptr %p
  br label %join
join:
  %r = load i32, ptr %p
  ret i32 %r
}
;>   br i1 %c, label %a, label %b
;> a:
;>   store i32 1, ptr %p, align 4
;>   br label %join
;> b:
;>   store i32 2, ptr %p, align 4
;>   br label %join
;> join:
;>   %r = phi i32 [ 2, %b ], [ 1, %a ]
;>   ret i32 %r

define i32 @loaded_on_one_path(ptr %p, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %join
b:
  call void @effect()
  br label %join
join:
  %r = load i32, ptr %p
  ret i32 %r
}
;>   br i1 %c, label %a, label %b
;> a:
;>   store i32 1, ptr %p, align 4
;>   br label %join
;> b:
;>   call void @effect()
;>   %r = load i32, ptr %p, align 4
;>   br label %join
;> join:
;>   %r1 = phi i32 [ %r, %b ], [ 1, %a ]
;>   ret i32 %r1

define i8 @part_of_a_wider_store(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %q
  ret i8 %r
}
;>   %1 = lshr i32 %x, 8
;>   %2 = trunc i32 %1 to i8
;>   store i32 %x, ptr %p, align 4
;>   ret i8 %2

define i32 @may_be_overwritten(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}
;> unchanged

define i32 @known_equal_on_an_edge(i32 %x) {
  %c = icmp eq i32 %x, 5
  br i1 %c, label %a, label %b
a:
  %r = mul i32 %x, 3
  ret i32 %r
b:
  ret i32 0
}
;>   %c = icmp eq i32 %x, 5
;>   br i1 %c, label %a, label %b
;> a:
;>   ret i32 15
;> b:
;>   ret i32 0
declare i32 @by_value(ptr byval(i32)) memory(none) nounwind willreturn

define i32 @two_copies_differ(ptr %p) {
  %a = call i32 @by_value(ptr byval(i32) %p)
  store i32 1, ptr %p
  %b = call i32 @by_value(ptr byval(i32) %p)
  %r = sub i32 %a, %b
  ret i32 %r
}
;> unchanged

define i32 @twin_phis(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @effect()
  br label %join
join:
  %low = phi i32 [ %x, %entry ], [ %y, %side ]
  %high = phi i32 [ %y, %side ], [ %x, %entry ]
  %crossed = phi i32 [ %y, %entry ], [ %x, %side ]
  %a = xor i32 %low, %high
  %r = add i32 %a, %crossed
  ret i32 %r
}
;> entry:
;>   br i1 %c, label %side, label %join
;> side:
;>   call void @effect()
;>   br label %join
;> join:
;>   %crossed = phi i32 [ %y, %entry ], [ %x, %side ]
;>   ret i32 %crossed

define i32 @counter_has_reached_its_limit(i32 %limit, i32 %start) {
  %count = mul i32 %start, 3
  %done = icmp eq i32 %count, %limit
  br i1 %done, label %equal, label %other
equal:
  %left = sub i32 %limit, %count
  ret i32 %left
other:
  %more = sub i32 %limit, %count
  ret i32 %more
}
;>   %count = mul i32 %start, 3
;>   %done = icmp eq i32 %count, %limit
;>   br i1 %done, label %equal, label %other
;> equal:
;>   ret i32 0
;> other:
;>   %more = sub i32 %limit, %count
;>   ret i32 %more

define i8 @equal_pointers_stay_apart(ptr %p, ptr %q) {
  %same = icmp eq ptr %p, %q
  br i1 %same, label %equal, label %other
equal:
  %v = load i8, ptr %q
  ret i8 %v
other:
  ret i8 0
}
;> unchanged

define float @only_a_float_with_one_form_is_known(float %x, float %y) {
  %a = fcmp oeq float %x, 1.5
  %b = fcmp oeq float %y, 0.0
  %both = and i1 %a, %b
  br i1 %both, label %equal, label %other
equal:
  %r = fmul float %x, %y
  ret float %r
other:
  ret float 2.0
}
;>   %a = fcmp oeq float %x, 1.500000e+00
;>   %b = fcmp oeq float %y, 0.000000e+00
;>   %both = and i1 %a, %b
;>   br i1 %both, label %equal, label %other
;> equal:
;>   %r = fmul float 1.500000e+00, %y
;>   ret float %r
;> other:
;>   ret float 2.000000e+00

define i32 @known_on_one_edge(i32 %x) {
entry:
  %other = icmp ne i32 %x, 9
  br i1 %other, label %side, label %join
side:
  call void @effect()
  br label %join
join:
  %r = phi i32 [ %x, %entry ], [ 9, %side ]
  ret i32 %r
}
;> entry:
;>   %other = icmp ne i32 %x, 9
;>   br i1 %other, label %side, label %join
;> side:
;>   call void @effect()
;>   br label %join
;> join:
;>   ret i32 9

define i32 @invariant_group(ptr %object, ptr %other) {
  store i32 7, ptr %object, !invariant.group !{}
  store i32 7, ptr %other
  %tagged = load i32, ptr %object, !invariant.group !{}
  %plain = load i32, ptr %object
  %r = add i32 %tagged, %plain
  ret i32 %r
}
;>   store i32 7, ptr %object, align 4, !invariant.group !0
;>   store i32 7, ptr %other, align 4
;>   %plain = load i32, ptr %object, align 4
;>   %r = add i32 7, %plain
;>   ret i32 %r

define i32 @past_a_relaxed_counter(ptr noalias %p, ptr %counter) {
  store i32 3, ptr %p
  call void @keep(ptr %p)
  %before = load i32, ptr %p
  %old = atomicrmw add ptr %counter, i32 1 monotonic
  %between = load i32, ptr %p
  %pair = cmpxchg ptr %counter, i32 0, i32 1 monotonic acquire
  %after = load i32, ptr %p
  %a = sub i32 %before, %between
  %r = add i32 %a, %after
  ret i32 %r
}
;>   store i32 3, ptr %p, align 4
;>   call void @keep(ptr %p)
;>   %old = atomicrmw add ptr %counter, i32 1 monotonic, align 4
;>   %pair = cmpxchg ptr %counter, i32 0, i32 1 monotonic acquire, align 4
;>   %after = load i32, ptr %p, align 4
;>   ret i32 %after

declare void @keep(ptr)

define i32 @one_slot_for_two_objects(i32 %x, i32 %y) {
  %slot = alloca i32
  store i32 %x, ptr %slot, !invariant.group !{}
  call void @keep(ptr %slot)
  store i32 %y, ptr %slot, !invariant.group !{}
  call void @keep(ptr %slot)
  %r = load i32, ptr %slot, !invariant.group !{}
  ret i32 %r
}
;> unchanged

define void @an_address_stays_with_its_object(ptr %p, ptr %q) {
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  %same = icmp eq i64 %a, %b
  br i1 %same, label %equal, label %other
equal:
  %r = inttoptr i64 %b to ptr
  store i32 2, ptr %r
  ret void
other:
  ret void
}
;> unchanged
