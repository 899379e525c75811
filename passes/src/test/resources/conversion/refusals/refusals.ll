; --- a type
; to: 7
; error: function @f: the type <vscale x 2 x i8> needs LLVM 9 or later, not LLVM 7
define void @f() {
  %v = alloca <vscale x 2 x i8>
  ret void
}
; --- an intrinsic with no expansion
; to: 10
; error: function @f: llvm.vscale needs LLVM 11 or later, not LLVM 10
define i32 @f() {
  %n = call i32 @llvm.vscale.i32()
  ret i32 %n
}
; --- a math intrinsic where there is no library
; to: 18
; error: function @f: llvm.tan needs LLVM 19 or later, not LLVM 18
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) {
  %y = call float @llvm.tan.f32(float %x)
  ret float %y
}
; --- an attribute that decides how a call is made
; to: 11
; error: function @f: the attribute byref needs LLVM 12 or later, not LLVM 11
declare void @f(ptr byref(i32))
; --- an atomic update that the older release would take as aligned
; to: 12
; error: function @f: an atomic update aligned below its size needs LLVM 13 or later, not LLVM 12
define void @f(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 monotonic, align 1
  ret void
}
; --- a hint, when strict
; to: 17 strict
; error: function @f: a strict conversion to LLVM 17 cannot keep this: flag disjoint
define i8 @f(i8 %x) {
  %y = or disjoint i8 %x, 1
  ret i8 %y
}
; --- a rule that was relaxed later
; to: 14
; error: function @f, `%v = alloca { <vscale x 1 x i8>, <vscale x 1 x i8> }, align 1`: LLVM 14 would reject this: alloca needs a sized type, which { <vscale x 1 x i8>, <vscale x 1 x i8> } is not
define void @f() {
  %v = alloca { <vscale x 1 x i8>, <vscale x 1 x i8> }, align 1
  ret void
}
