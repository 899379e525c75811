; passes: reg2mem
declare i32 @risky()
declare i32 @personality(...)

define i32 @swap(i32 %a, i32 %b, i2 %n) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = phi i32 [ %b, %entry ], [ %x, %loop ]
  %i = phi i2 [ %n, %entry ], [ %j, %loop ]
  %j = add i2 %i, 1
  %more = icmp ne i2 %j, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %x
}
;> entry:
;>   %0 = alloca i2, align 1
;>   %1 = alloca i32, align 4
;>   %2 = alloca i32, align 4
;>   %3 = alloca i2, align 1
;>   %4 = alloca i32, align 4
;>   %5 = alloca i32, align 4
;>   store i32 %a, ptr %2, align 4
;>   store i32 %b, ptr %1, align 4
;>   store i2 %n, ptr %0, align 1
;>   br label %loop
;> loop:
;>   %i = load i2, ptr %0, align 1
;>   %y = load i32, ptr %1, align 4
;>   %x = load i32, ptr %2, align 4
;>   store i32 %y, ptr %4, align 4
;>   store i32 %x, ptr %5, align 4
;>   %j = add i2 %i, 1
;>   store i2 %j, ptr %3, align 1
;>   %more = icmp ne i2 %j, 0
;>   %6 = load i32, ptr %5, align 4
;>   %7 = load i32, ptr %4, align 4
;>   %8 = load i2, ptr %3, align 1
;>   store i32 %7, ptr %2, align 4
;>   store i32 %6, ptr %1, align 4
;>   store i2 %8, ptr %0, align 1
;>   br i1 %more, label %loop, label %done
;> done:
;>   %9 = load i32, ptr %5, align 4
;>   ret i32 %9

define i32 @invoked(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %try, label %join
try:
  %r = invoke i32 @risky() to label %join unwind label %pad
pad:
  %e = landingpad i32 cleanup
  br label %join
join:
  %v = phi i32 [ 0, %entry ], [ %r, %try ], [ 1, %pad ]
  ret i32 %v
}
;> entry:
;>   %0 = alloca i32, align 4
;>   %1 = alloca i32, align 4
;>   store i32 0, ptr %0, align 4
;>   br i1 %c, label %try, label %join
;> try:
;>   %r = invoke i32 @risky()
;>           to label %2 unwind label %pad
;> 2:
;>   store i32 %r, ptr %1, align 4
;>   %3 = load i32, ptr %1, align 4
;>   store i32 %3, ptr %0, align 4
;>   br label %join
;> pad:
;>   %e = landingpad i32
;>           cleanup
;>   store i32 1, ptr %0, align 4
;>   br label %join
;> join:
;>   %v = load i32, ptr %0, align 4
;>   ret i32 %v
