; passes: simplifycfg
@g = global i32 0
@label = global ptr blockaddress(@address_taken_block_stays, %dead)
declare void @use(i32)
declare void @stop() noreturn
declare void @quiet() nounwind
declare void @together() convergent
declare i32 @personality(...)
declare i32 @__C_specific_handler(...)

define i32 @constant_branch(i32 %x) {
entry:
  br i1 true, label %a, label %b
a:
  br label %join
b:
  call void @use(i32 0)
  br label %join
join:
  %r = phi i32 [ %x, %a ], [ 0, %b ]
  ret i32 %r
}
;> entry:
;>   ret i32 %x

define i32 @after_noreturn() {
  call void @stop()
  call void @use(i32 1)
  ret i32 0
}
;>   call void @stop()
;>   unreachable

define void @store_to_poison(i1 %c) {
entry:
  br i1 %c, label %never, label %fine
never:
  store i1 true, ptr poison
  br label %fine
fine:
  ret void
}
;> entry:
;>   ret void

define void @volatile_store_to_null_stays() {
  store volatile i32 0, ptr null
  ret void
}
;> unchanged

define void @address_taken_block_stays() {
entry:
  ret void
dead:
  call void @use(i32 1)
  ret void
}
;> entry:
;>   ret void
;> dead:                                             ; No predecessors!
;>   unreachable

define i32 @diamond(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %b, !prof !0
a:
  %sum = add nsw i32 %x, 1
  br label %join
b:
  %loaded = load i32, ptr @g, !noundef !{}
  br label %join
join:
  %r = phi i32 [ %sum, %a ], [ %loaded, %b ]
  ret i32 %r
}
;> entry:
;>   %sum = add nsw i32 %x, 1
;>   %loaded = load i32, ptr @g, align 4
;>   %r = select i1 %c, i32 %sum, i32 %loaded, !prof !0
;>   ret i32 %r

define i32 @division_is_not_speculated(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %join
a:
  %q = udiv i32 7, %x
  br label %join
join:
  %r = phi i32 [ %q, %a ], [ 0, %entry ]
  ret i32 %r
}
;> unchanged

define void @common_destination(i32 %x, i32 %y) {
entry:
  %c = icmp slt i32 %x, 0
  br i1 %c, label %done, label %second
second:
  %d = icmp ugt i32 %y, 9
  br i1 %d, label %both, label %done
both:
  call void @use(i32 1)
  br label %done
done:
  ret void
}
;> entry:
;>   %c = icmp sge i32 %x, 0
;>   %d = icmp ugt i32 %y, 9
;>   %0 = select i1 %c, i1 %d, i1 false
;>   br i1 %0, label %both, label %done
;> both:
;>   call void @use(i32 1)
;>   br label %done
;> done:
;>   ret void

define void @threading(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %test
a:
  call void @use(i32 0)
  br label %test
test:
  %v = phi i32 [ 0, %a ], [ %x, %entry ]
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %done, label %more
more:
  call void @use(i32 1)
  br label %done
done:
  ret void
}
;> entry:
;>   br i1 %c, label %a, label %test
;> a:
;>   call void @use(i32 0)
;>   br label %done
;> test:
;>   %zero = icmp eq i32 %x, 0
;>   br i1 %zero, label %done, label %more
;> more:
;>   call void @use(i32 1)
;>   br label %done
;> done:
;>   ret void

define void @hoists_up_to_convergent(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %b
a:
  %p = add nsw i32 %x, 1
  call void @use(i32 %p)
  call void @together()
  ret void
b:
  %q = add i32 %x, 1
  call void @use(i32 %q)
  call void @together()
  ret void
}
;> entry:
;>   %p = add i32 %x, 1
;>   call void @use(i32 %p)
;>   br i1 %c, label %a, label %b
;> a:
;>   call void @together()
;>   ret void
;> b:
;>   call void @together()
;>   ret void

define i32 @tests_become_a_switch(i32 %x) {
entry:
  %one = icmp eq i32 %x, 1
  br i1 %one, label %a, label %next
next:
  switch i32 %x, label %other [ i32 1, label %b
                                i32 2, label %b ]
a:
  ret i32 10
b:
  ret i32 20
other:
  ret i32 30
}
;> entry:
;>   %0 = freeze i32 %x
;>   switch i32 %0, label %other [
;>     i32 1, label %a
;>     i32 2, label %b
;>   ]
;> a:
;>   ret i32 10
;> b:
;>   ret i32 20
;> other:
;>   ret i32 30

define i32 @cases_of_the_default_give_it_their_weight(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %other
                                i32 2, label %a
                                i32 3, label %b ], !prof !1
a:
  ret i32 10
b:
  ret i32 20
other:
  ret i32 30
}
;> entry:
;>   switch i32 %x, label %other [
;>     i32 3, label %b
;>     i32 2, label %a
;>   ], !prof !1
;> a:
;>   ret i32 10
;> b:
;>   ret i32 20
;> other:
;>   ret i32 30

define void @needless_handlers() personality ptr @personality {
entry:
  invoke void @quiet() to label %next unwind label %catch
next:
  invoke void @use(i32 0) to label %done unwind label %cleanup
done:
  ret void
catch:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret void
cleanup:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}
;> entry:
;>   call void @quiet()
;>   call void @use(i32 0)
;>   ret void

define void @fault_handler_stays() personality ptr @__C_specific_handler {
entry:
  invoke void @quiet() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
;> unchanged

define void @endless_loop_stays() {
entry:
  br label %a
a:
  br label %b
b:
  br label %a
}
;> entry:
;>   br label %a
;> a:
;>   br label %a

!0 = !{!"branch_weights", i32 3, i32 5}
!1 = !{!"branch_weights", i32 1, i32 2, i32 4, i32 8}
