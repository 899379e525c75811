@table = global [4 x i32] zeroinitializer
@second = constant ptr getelementptr (i8, ptr @table, i64 4)
@fixed = alias void (), ptr @leaf
@swappable = weak alias void (), ptr @leaf

declare void @opaque()
declare i32 @personality(...)

define void @leaf() personality ptr @personality {
  call void @leaf()
  ret void
}

define void @caller(ptr %unknown) {
  call void @fixed()
  call void @swappable()
  call void %unknown()
  call void asm "nop", ""()
  call void @opaque()
  %both = icmp eq ptr @table, getelementptr (i8, ptr @table, i64 8)
  %cell = load i32, ptr getelementptr (i8, ptr @table, i64 12)
  ret void
}

define void @shift(ptr %a, ptr %b) {
entry:
  %local = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %here = getelementptr inbounds i32, ptr %a, i64 %i
  %after = getelementptr inbounds i32, ptr %here, i64 1
  %this = load i32, ptr %here
  %again = load i8, ptr %here
  %following = load i32, ptr %after
  %other = load i32, ptr %b
  %own = load i32, ptr %local
  call void @opaque()
  %next = add i64 %i, 1
  br label %loop
}

define i8 @bits(i8 %x) {
entry:
  %shifted = shl i8 %x, 2
  %odd = or i8 %shifted, 1
  %small = icmp ult i8 %x, 16
  br i1 %small, label %then, label %else
then:
  %inside = add i8 %x, 1
  ret i8 %inside
else:
  ret i8 %odd
}
