; passes: lower-intrinsics

define i8 @clamped(i8 noundef %a, i8 %b) {
  %sum = call i8 @llvm.uadd.sat.i8(i8 %a, i8 %b)
  %r = call i8 @llvm.smax.i8(i8 %sum, i8 3)
  ret i8 %r
}
;>   %1 = add i8 %a, %b
;>   %2 = icmp ult i8 %1, %a
;>   %sum = select i1 %2, i8 -1, i8 %1
;>   %3 = freeze i8 %sum
;>   %4 = icmp sgt i8 %3, 3
;>   %r = select i1 %4, i8 %3, i8 3
;>   ret i8 %r

define i8 @greatest(<2 x i8> noundef %v) {
  %r = call i8 @llvm.vector.reduce.umax.v2i8(<2 x i8> %v)
  ret i8 %r
}
;>   %1 = extractelement <2 x i8> %v, i32 0
;>   %2 = extractelement <2 x i8> %v, i32 1
;>   %3 = freeze i8 %1
;>   %4 = freeze i8 %2
;>   %5 = icmp ugt i8 %3, %4
;>   %r = select i1 %5, i8 %3, i8 %4
;>   ret i8 %r

define float @library(float %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}
;> unchanged
