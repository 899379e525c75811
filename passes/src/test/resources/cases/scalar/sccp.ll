; passes: sccp
@table = constant [2 x i32] [i32 3, i32 4]

define i32 @constant_round_a_loop(i32 %n) {
entry:
  br label %loop
loop:
  %v = phi i32 [ 1, %entry ], [ %w, %latch ]
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %same = icmp eq i32 %v, 1
  br i1 %same, label %latch, label %change
change:
  br label %latch
latch:
  %w = phi i32 [ %v, %loop ], [ 2, %change ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %w
}
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i32 [ 0, %entry ], [ %next, %latch ]
;>   br label %latch
;> latch:
;>   %next = add i32 %i, 1
;>   %more = icmp ult i32 %next, %n
;>   br i1 %more, label %loop, label %done
;> done:
;>   ret i32 1

define i32 @undef_takes_the_other_value(i1 %c, i32 %x) {
  %zero = and i32 %x, 0
  %index = select i1 %c, i32 undef, i32 %zero
  %p = getelementptr [2 x i32], ptr @table, i32 0, i32 %index
  %r = load i32, ptr %p
  ret i32 %r
}
;>   ret i32 3

define i32 @volatile_load_stays() {
  %r = load volatile i32, ptr @table
  ret i32 %r
}
;> unchanged
