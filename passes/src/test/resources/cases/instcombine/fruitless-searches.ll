; LLVM release 22

; Nothing is known of %s at the first mask, which must not hide what the branch tells of it.
define i8 @known_only_after_a_branch(i8 %x, i8 %y, ptr %p) {
entry:
  %s = mul i8 %x, %y
  %first = and i8 %s, 15
  store i8 %first, ptr %p, align 1
  %small = icmp ult i8 %s, 8
  br i1 %small, label %then, label %else
then:
  %high = and i8 %s, 48
  ret i8 %high
else:
  ret i8 1
}
;> entry:
;>   %s = mul i8 %x, %y
;>   %first = and i8 %s, 15
;>   store i8 %first, ptr %p, align 1
;>   %small = icmp ult i8 %s, 8
;>   br i1 %small, label %then, label %else
;> then:
;>   ret i8 0
;> else:
;>   ret i8 1
