; --- valid: a use before its definition where nothing reaches
; LLVM release 22
define void @f() {
  ret void
dead:
  %a = add i8 %b, 1
  %b = add i8 %b, 1
  ret void
}

; --- does not dominate
; LLVM release 22
define i8 @f(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %x = add i8 1, 2
  br label %b
b:
  ret i8 %x
}

; --- does not dominate
; LLVM release 22
define i8 @f() {
  %y = add i8 %x, 1
  %x = add i8 1, 2
  ret i8 %y
}

; --- only a phi can use its own result
; LLVM release 22
define i8 @f() {
  %x = add i8 %x, 1
  ret i8 %x
}

; --- entry block cannot have predecessors
; LLVM release 22
define void @f() {
top:
  br label %top
}

; --- has 1 entries, but its block has 2
; LLVM release 22
define i8 @f(i1 %c) {
e:
  br i1 %c, label %a, label %a
a:
  %p = phi i8 [ 1, %e ]
  ret i8 %p
}

; --- different values for one predecessor
; LLVM release 22
define i8 @f(i1 %c) {
e:
  br i1 %c, label %a, label %a
a:
  %p = phi i8 [ 1, %e ], [ 2, %e ]
  ret i8 %p
}

; --- matches no edge
; LLVM release 22
define i8 @f() {
e:
  br label %a
a:
  %p = phi i8 [ 1, %a ]
  ret i8 %p
}

; --- phis must come first
; LLVM release 22
define i8 @f() {
e:
  br label %a
a:
  %x = add i8 1, 1
  %p = phi i8 [ 1, %e ]
  ret i8 %p
}

; --- valid: a phi without entries
; LLVM release 22
define i8 @f() {
  ret i8 0
a:
  %p = phi i8
  ret i8 %p
}

; --- address of an entry block
; LLVM release 22
@g = global ptr blockaddress(@f, %e)
define void @f() {
e:
  ret void
}
