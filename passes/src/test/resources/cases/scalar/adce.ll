; passes: adce

define i32 @dead_cycle_and_branch_go_but_the_loop_stays(i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %merged, %latch ]
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %add, label %latch
add:
  %more = add i32 %sum, %i
  br label %latch
latch:
  %merged = phi i32 [ %sum, %loop ], [ %more, %add ]
  %next = add i32 %i, 2
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 0
}
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;>   br label %latch
;> latch:
;>   %next = add i32 %i, 2
;>   %again = icmp ne i32 %next, %n
;>   br i1 %again, label %loop, label %done
;> done:
;>   ret i32 0

define i32 @phi_needs_its_branch(i1 %c) {
entry:
  br i1 %c, label %a, label %join
a:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 2, %entry ]
  ret i32 %r
}
;> unchanged

define void @way_into_an_endless_loop_stays(i1 %c) {
entry:
  br i1 %c, label %spin, label %done
spin:
  br label %spin
done:
  ret void
}
;> unchanged
