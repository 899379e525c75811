; --- followed by a ret
; LLVM release 22
define void @f() {
  musttail call void @f()
  unreachable
}

; --- as its caller receives it
; LLVM release 22
define void @f(i8 inreg %x) {
  musttail call void @f(i8 %x)
  ret void
}

; --- only one deopt bundle
; LLVM release 22
define void @f() {
  call void @f() [ "deopt"(), "deopt"() ]
  ret void
}

; --- pointers with elementtype
; LLVM release 22
define void @f(ptr %p) {
  call void asm "", "=*m"(ptr %p)
  ret void
}

; --- one parameter for each input
; LLVM release 22
define void @f() {
  call void asm "", "r"()
  ret void
}

; --- valid: tied and clobbered registers
; LLVM release 22
define i8 @f() {
  %r = call i8 asm "", "=&r,0,~{memory}"(i8 1)
  ret i8 %r
}

; --- label constraint for each
; LLVM release 22
define void @f() {
  callbr void asm "", ""() to label %a [label %b]
a:
  ret void
b:
  ret void
}

; --- swifterror slot
; LLVM release 22
define ptr @f(ptr swifterror %p) {
  ret ptr %p
}

; --- power of two bytes
; LLVM release 22
define i24 @f(ptr %p) {
  %v = load atomic i24, ptr %p monotonic, align 4
  ret i24 %v
}
