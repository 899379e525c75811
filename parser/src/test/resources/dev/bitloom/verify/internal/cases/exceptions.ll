declare void @may()

; --- valid: nested funclets
; LLVM release 22
define void @f() personality ptr @may {
  invoke void @may() to label %x unwind label %s
s:
  %cs = catchswitch within none [label %h] unwind label %c
h:
  %cp = catchpad within %cs []
  invoke void @may() [ "funclet"(token %cp) ] to label %r unwind label %c
r:
  catchret from %cp to label %x
c:
  %cl = cleanuppad within none []
  cleanupret from %cl unwind to caller
x:
  ret void
}

; --- does not dominate
; LLVM release 22
define i8 @f(ptr %g) personality ptr @may {
  %v = invoke i8 %g() to label %x unwind label %u
u:
  %l = landingpad i8 cleanup
  br label %x
x:
  ret i8 %v
}

; --- function with a personality
; LLVM release 22
define void @f() {
  resume i8 0
}

; --- must begin with a pad
; LLVM release 22
define void @f() personality ptr @may {
  invoke void @may() to label %x unwind label %u
u:
  ret void
x:
  ret void
}

; --- reached only by unwinding
; LLVM release 22
define void @f() personality ptr @may {
  br label %u
u:
  %l = landingpad i8 cleanup
  ret void
}

; --- must share one type
; LLVM release 22
define void @f() personality ptr @may {
  ret void
u:
  %l = landingpad i8 cleanup
  resume i16 0
}

; --- nested within itself
; LLVM release 22
define void @f() personality ptr @may {
  ret void
a:
  %x = cleanuppad within %y []
  unreachable
b:
  %y = cleanuppad within %x []
  unreachable
}

; --- each other's exceptions
; LLVM release 22
define void @f() personality ptr @may {
  ret void
a:
  %x = cleanuppad within none []
  cleanupret from %x unwind label %b
b:
  %y = cleanuppad within none []
  cleanupret from %y unwind label %a
}

; --- must have one destination
; LLVM release 22
define void @f() personality ptr @may {
  ret void
a:
  %x = cleanuppad within none []
  invoke void @may() [ "funclet"(token %x) ] to label %r unwind label %b
r:
  cleanupret from %x unwind to caller
b:
  %y = cleanuppad within none []
  unreachable
}

; --- enter only one pad
; LLVM release 22
define void @f() personality ptr @may {
  ret void
a:
  %x = cleanuppad within none []
  invoke void @may() to label %r unwind label %b
r:
  unreachable
b:
  %y = cleanuppad within %x []
  unreachable
}

; --- where its catchswitch does
; LLVM release 22
define void @f() personality ptr @may {
  ret void
s:
  %cs = catchswitch within none [label %h] unwind to caller
h:
  %cp = catchpad within %cs []
  invoke void @may() [ "funclet"(token %cp) ] to label %r unwind label %c
r:
  unreachable
c:
  %cl = cleanuppad within none []
  unreachable
}
