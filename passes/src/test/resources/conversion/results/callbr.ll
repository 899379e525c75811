; to: 12
define void @f(i32 %x) {
  callbr void asm "jmp ${1:l}", "r,!i,~{flags}"(i32 %x) to label %next [label %away]
next:
  ret void
away:
  ret void
}
;> define void @f(i32 %x) {
;>   callbr void asm "jmp ${1:l}", "r,X,~{flags}"(i32 %x, i8* blockaddress(@f, %away))
;>           to label %next [label %away]
;> next:
;>   ret void
;> away:
;>   ret void
;> }
