; LLVM release 22
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

@total = global i32 0
@text = private constant [5 x i8] c"loop\00"

; Four rows of eight cells, each tested at the bottom.
define internal void @fill(ptr %grid, i32 %unused) {
entry:
  br label %row
row:
  %r = phi i64 [ 0, %entry ], [ %r.next, %row.end ]
  br label %cell
cell:
  %c = phi i64 [ 0, %row ], [ %c.next, %cell ]
  %address = getelementptr inbounds [8 x i32], ptr %grid, i64 %r, i64 %c
  store i32 1, ptr %address
  %c.next = add nuw i64 %c, 1
  %more.cells = icmp ult i64 %c.next, 8
  br i1 %more.cells, label %cell, label %row.end
row.end:
  %r.next = add nuw i64 %r, 1
  %more.rows = icmp ne i64 %r.next, 4
  br i1 %more.rows, label %row, label %done
done:
  ret void
}

; As an optimizer leaves a loop: behind a guard, and with no preheader.
define void @sum(i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %add, label %done
add:
  %i = phi i32 [ 0, %entry ], [ %i.next, %add ]
  %old = load i32, ptr @total
  %new = add i32 %old, %i
  store i32 %new, ptr @total
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %add, label %done
done:
  ret void
}

; As a front end leaves one: tested at the top, and with no names.
define void @thirds(i8 %0) {
  %2 = zext i8 %0 to i32
  br label %3
3:
  %4 = phi i32 [ 0, %1 ], [ %7, %6 ]
  %5 = icmp ult i32 %4, %2
  br i1 %5, label %6, label %8
6:
  %7 = add i32 %4, 3
  br label %3
8:
  ret void
}

; strnlen(s, 100)
define i64 @length(ptr %s) {
entry:
  br label %scan
scan:
  %i = phi i64 [ 0, %entry ], [ %i.next, %step ]
  %at = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %at
  %ends = icmp eq i8 %byte, 0
  br i1 %ends, label %done, label %step
step:
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %scan, label %done
done:
  ret i64 %i
}

define void @tangle(i1 %first, i1 %again) {
entry:
  br i1 %first, label %left, label %right
left:
  br label %right
right:
  br i1 %again, label %left, label %done
done:
  ret void
}

define i32 @main() {
  %grid = alloca [4 x [8 x i32]]
  call void @fill(ptr %grid, i32 0)
  call void @sum(i32 5)
  call void @thirds(i8 10)
  %length = call i64 @length(ptr @text)
  ret i32 0
}
