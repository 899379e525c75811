; LLVM release 22
; passes: mergefunc,globalopt,argpromotion
@shared = internal addrspace(3) global i32 undef
@between_threads = internal global i32 0
declare void @barrier()
declare void @use(ptr)

define i32 @shared_memory(i32 %x, i1 %c) {
  store i32 7, ptr addrspace(3) @shared
  br i1 %c, label %more, label %out
more:
  store i32 %x, ptr addrspace(3) @shared
  br label %out
out:
  %r = load i32, ptr addrspace(3) @shared
  ret i32 %r
}
;> unchanged

define i32 @another_thread_may_store(i32 %x) norecurse {
  store i32 %x, ptr @between_threads
  call void @barrier()
  %r = load i32, ptr @between_threads
  ret i32 %r
}
;> unchanged

define linkonce_odr i32 @may_be_replaced() {
  ret i32 0
}
;> unchanged

define internal i32 @exact() {
  ret i32 0
}
;> unchanged

define internal double @hard_float(ptr %p) "target-features"="+sse2" {
  %r = load double, ptr %p
  ret double %r
}
;> unchanged

define i32 @soft_float(ptr %p) "target-features"="+soft-float" {
  call void @use(ptr @may_be_replaced)
  %d = call double @hard_float(ptr %p)
  %r = call i32 @exact()
  ret i32 %r
}
;>   call void @use(ptr @may_be_replaced)
;>   %d = call fastcc double @hard_float(ptr %p)
;>   %r = call fastcc i32 @exact()
;>   ret i32 %r

define internal fastcc i32 @small_code_takes_one_pointer(ptr noalias %pair) minsize {
  %second = getelementptr i32, ptr %pair, i64 1
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  %r = sub i32 %a, %b
  ret i32 %r
}
;> unchanged

define i32 @calls_it_twice(ptr %p, ptr %q) {
  %a = call fastcc i32 @small_code_takes_one_pointer(ptr %p)
  %b = call fastcc i32 @small_code_takes_one_pointer(ptr %q)
  %r = xor i32 %a, %b
  ret i32 %r
}
;> unchanged
