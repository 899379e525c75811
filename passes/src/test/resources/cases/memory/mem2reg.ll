; passes: mem2reg
; LLVM release 22

declare void @use(ptr)
declare void @llvm.lifetime.start.p0(ptr)

define i32 @loop(i32 %n) {
entry:
  %sum = alloca i32
  %unread = alloca i32
  store i32 0, ptr %sum
  br label %head
head:
  %old = load i32, ptr %sum
  %more = icmp ult i32 %old, %n
  br i1 %more, label %body, label %done
body:
  %new = add i32 %old, 3
  store i32 %new, ptr %sum
  store i32 %new, ptr %unread
  br label %head
done:
  %result = load i32, ptr %sum
  ret i32 %result
}
;> entry:
;>   br label %head
;> head:
;>   %sum = phi i32 [ 0, %entry ], [ %new, %body ]
;>   %more = icmp ult i32 %sum, %n
;>   br i1 %more, label %body, label %done
;> body:
;>   %new = add i32 %sum, 3
;>   br label %head
;> done:
;>   ret i32 %sum

; The second store gives back what was there, so no phi is left.
define i32 @stored_again(i32 %x, i1 %c) {
entry:
  %v = alloca i32
  store i32 %x, ptr %v
  br i1 %c, label %again, label %done
again:
  %same = load i32, ptr %v
  store i32 %same, ptr %v
  %still = load i32, ptr %v
  store i32 %still, ptr %v
  br label %done
done:
  %result = load i32, ptr %v
  ret i32 %result
}
;> entry:
;>   br i1 %c, label %again, label %done
;> again:
;>   br label %done
;> done:
;>   ret i32 %x

; Unset memory is undef, which a value that may be poison cannot stand for.
define i32 @set_on_one_path(i32 %x, i1 %c) {
entry:
  %v = alloca i32
  br i1 %c, label %set, label %done
set:
  store i32 %x, ptr %v
  br label %done
done:
  %result = load i32, ptr %v
  ret i32 %result
}
;> entry:
;>   br i1 %c, label %set, label %done
;> set:
;>   br label %done
;> done:
;>   %v = phi i32 [ undef, %entry ], [ %x, %set ]
;>   ret i32 %v

define i32 @address_kept_in_another(i32 %x) {
  %v = alloca i32
  %p = alloca ptr
  store ptr %v, ptr %p
  %q = load ptr, ptr %p
  store i32 %x, ptr %q
  %result = load i32, ptr %v
  ret i32 %result
}
;>   ret i32 %x

define i32 @new_lifetime_and_dead_code(i32 %x) {
entry:
  %v = alloca i32
  call void @llvm.lifetime.start.p0(ptr %v)
  store i32 %x, ptr %v
  br label %done
dead:
  %self = load i32, ptr %v
  store i32 %self, ptr %v
  br label %done
done:
  %result = load i32, ptr %v
  ret i32 %result
}
;> entry:
;>   br label %done
;> dead:                                             ; No predecessors!
;>   br label %done
;> done:
;>   ret i32 %x

define i32 @escapes_or_is_volatile() {
  %a = alloca i32
  %b = alloca i32
  call void @use(ptr %a)
  store volatile i32 1, ptr %b
  %result = load i32, ptr %b
  ret i32 %result
}
;> unchanged
