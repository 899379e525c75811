; --- hardening is not given up unasked
; to: 7
; error: function @f: LLVM 7 cannot keep this, so the program may behave differently: protection attribute speculative_load_hardening; --allow-lossy (in Java, Conversion.allowingLossy) converts it all the same
define void @f() speculative_load_hardening {
  ret void
}

; --- a layout that later releases forbid
; to: 22
; error: the data layout specification 'i8:16' exists only up to LLVM 15, not in LLVM 22
; LLVM release 9
target datalayout = "e-i8:16"
