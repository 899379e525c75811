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
