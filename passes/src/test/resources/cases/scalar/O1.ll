; passes: default<O1>
define internal i32 @larger(i32 %a, i32 %b) {
entry:
  %result = alloca i32
  %c = icmp sgt i32 %a, %b
  br i1 %c, label %first, label %second
first:
  store i32 %a, ptr %result
  br label %done
second:
  store i32 %b, ptr %result
  br label %done
done:
  %r = load i32, ptr %result
  ret i32 %r
}
;> removed

define i32 @folds_through_calls() {
  %a = call i32 @larger(i32 3, i32 8)
  %b = call i32 @larger(i32 %a, i32 5)
  ret i32 %b
}
;>   ret i32 8
