; --- does not suit the type i8
; LLVM release 22
declare void @f(i8 nonnull)

; --- valid: align on an integer in an old release
; LLVM release 11
declare void @f(i8 align 4)

; --- zeroext and signext exclude
; LLVM release 22
declare void @f(i8 zeroext signext)

; --- only one parameter can be nest
; LLVM release 22
declare void @f(ptr nest, ptr nest)

; --- sret parameter must return void
; LLVM release 22
declare i8 @f(ptr sret(i8))

; --- optnone needs noinline
; LLVM release 22
declare void @f() optnone

; --- allocsize must name integer parameters
; LLVM release 22
declare ptr @f(ptr) allocsize(0)

; --- immarg is only for intrinsics
; LLVM release 22
declare void @f(i8 immarg)

; --- byval needs a sized type
; LLVM release 22
%t = type opaque
declare void @f(ptr byval(%t))

; --- must be the one that
; LLVM release 14
declare void @f(i8* byval(i16))

; --- cannot have the value "some"
; LLVM release 22
declare void @f() "frame-pointer"="some"

; --- powers of two
; LLVM release 22
declare void @f() vscale_range(3,6)

; --- valid: vscale_range before it needed powers of two
; LLVM release 14
declare void @f() vscale_range(3,6)

; --- memory effects that write
; LLVM release 22
declare void @f(ptr writable) memory(read)

; --- does not allow variadic
; LLVM release 22
declare fastcc void @f(...)
