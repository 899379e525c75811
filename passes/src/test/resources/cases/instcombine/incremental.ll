; passes: instcombine,mem2reg,simplifycfg,instcombine<incremental>
; LLVM release 22

declare void @tick()

define i8 @operand_changed_far_below(i8 %x, i1 %c) {
entry:
  %slot = alloca i8
  %even = shl i8 %x, 1
  store i8 %even, ptr %slot
  br i1 %c, label %side, label %done
side:
  call void @tick()
  br label %done
done:
  %seen = load i8, ptr %slot
  %scaled = mul i8 %seen, %x
  %r = and i8 %scaled, 1
  ret i8 %r
}
;> entry:
;>   br i1 %c, label %side, label %done
;> side:
;>   call void @tick()
;>   br label %done
;> done:
;>   ret i8 0

define i8 @condition_changed_above(i8 %x, i1 %c) {
entry:
  %slot = alloca i8
  store i8 %x, ptr %slot
  br i1 %c, label %side, label %test
side:
  call void @tick()
  br label %test
test:
  %seen = load i8, ptr %slot
  %small = icmp ult i8 %seen, 8
  br i1 %small, label %then, label %else
then:
  call void @tick()
  %r = lshr i8 %x, 3
  ret i8 %r
else:
  ret i8 1
}
;> entry:
;>   br i1 %c, label %side, label %test
;> side:
;>   call void @tick()
;>   br label %test
;> test:
;>   %small = icmp ult i8 %x, 8
;>   br i1 %small, label %then, label %else
;> then:
;>   call void @tick()
;>   ret i8 0
;> else:
;>   ret i8 1
