; passes: early-cse
; LLVM release 22

@a = global i32 0
@b = global i32 0

declare void @use(i32)
declare i32 @reads() memory(read) nounwind willreturn
declare i32 @lane() memory(none) convergent nounwind willreturn

; The survivor keeps only the promises that both made.
define i32 @swapped_operands(i32 %x, i32 %y) {
  %first = add nsw nuw i32 %x, %y
  %second = add nuw i32 %y, %x
  %r = mul i32 %first, %second
  ret i32 %r
}
;>   %first = add nuw i32 %x, %y
;>   %r = mul i32 %first, %first
;>   ret i32 %r

define i32 @only_from_a_dominator(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %done
left:
  %first = mul i32 %x, 3
  call void @use(i32 %first)
  br label %done
done:
  %second = mul i32 %x, 3
  ret i32 %second
}
;> unchanged

define i32 @outcome_of_a_branch(i32 %x, i32 %y) {
entry:
  %less = icmp slt i32 %x, %y
  br i1 %less, label %then, label %else
then:
  %again = icmp sgt i32 %y, %x
  %r = select i1 %again, i32 1, i32 2
  ret i32 %r
else:
  ret i32 0
}
;> entry:
;>   %less = icmp slt i32 %x, %y
;>   br i1 %less, label %then, label %else
;> then:
;>   ret i32 1
;> else:
;>   ret i32 0

define i32 @past_a_store_elsewhere(i1 %c, i32 %x) {
entry:
  store i32 %x, ptr @a
  br i1 %c, label %side, label %done
side:
  store i32 1, ptr @b
  br label %done
done:
  %v = load i32, ptr @a
  ret i32 %v
}
;> entry:
;>   store i32 %x, ptr @a, align 4
;>   br i1 %c, label %side, label %done
;> side:
;>   store i32 1, ptr @b, align 4
;>   br label %done
;> done:
;>   ret i32 %x

define i32 @not_past_a_store_later_in_a_loop(ptr %p, i32 %n) {
entry:
  store i32 0, ptr @a
  br label %loop
loop:
  %v = load i32, ptr @a
  %next = add i32 %v, 1
  store i32 %next, ptr %p
  %more = icmp ult i32 %v, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %v
}
;> unchanged

define void @needless_stores(ptr %p) {
  store i32 1, ptr @a
  store i32 2, ptr @a
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  ret void
}
;>   store i32 2, ptr @a, align 4
;>   ret void

define i32 @not_volatile_or_past_an_acquire(ptr noalias %p) {
  %first = load i32, ptr @a
  %second = load volatile i32, ptr @a
  %flag = load atomic i32, ptr %p acquire, align 4
  %third = load i32, ptr @a
  %sum = add i32 %first, %third
  ret i32 %sum
}
;> unchanged

define i32 @calls_that_read() {
  %first = call i32 @reads()
  %second = call i32 @reads()
  store i32 %second, ptr @a
  %third = call i32 @reads()
  %sum = add i32 %first, %third
  ret i32 %sum
}
;>   %first = call i32 @reads()
;>   store i32 %first, ptr @a, align 4
;>   %third = call i32 @reads()
;>   %sum = add i32 %first, %third
;>   ret i32 %sum

define i32 @convergent_call_in_another_block(i1 %c) convergent {
entry:
  %first = call i32 @lane()
  br i1 %c, label %then, label %else
then:
  %second = call i32 @lane()
  ret i32 %second
else:
  ret i32 %first
}
;> unchanged
