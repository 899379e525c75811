; LLVM release 22
; passes: dse
declare void @effect()
declare void @pure() memory(none)

define void @overwritten_after_a_diamond(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %join
a:
  br label %join
join:
  store i32 2, ptr %p
  ret void
}
;>   br i1 %c, label %a, label %join
;> a:
;>   br label %join
;> join:
;>   store i32 2, ptr %p, align 4
;>   ret void

define void @seen_if_the_call_throws(ptr %p) {
  store i32 1, ptr %p
  call void @pure()
  store i32 2, ptr %p
  ret void
}
;> unchanged

define void @overwritten_on_one_path_only(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %join
a:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}
;> unchanged

define void @local_that_is_never_read() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @effect()
  ret void
}
;>   call void @effect()
;>   ret void

define void @volatile_stays(ptr %p) {
  store volatile i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}
;> unchanged
