; What was promised in one place does not follow an instruction to another.
; passes: early-cse,instcombine
declare i32 @llvm.cttz.i32(i32, i1)
declare i32 @llvm.ctpop.i32(i32)
declare double @exp2(double) memory(none) nounwind willreturn
declare void @_ZdaPv(ptr) nobuiltin
declare ptr @_Znwm(i64) nobuiltin
declare float @next(float)

define i8 @range_under_select(i32 %x) {
  %n = call i32 @llvm.ctpop.i32(i32 %x), !range !10
  %z = icmp eq i32 %x, -1
  %r = select i1 %z, i32 32, i32 %n
  %t = trunc i32 %r to i8
  ret i8 %t
}
;>   %n = call i32 @llvm.ctpop.i32(i32 %x)
;>   %t = trunc nuw nsw i32 %n to i8
;>   ret i8 %t

define i32 @parameter_range_under_select(i32 %x) {
  %n = call i32 @llvm.ctpop.i32(i32 range(i32 1, 0) %x)
  %z = icmp eq i32 %x, 0
  %r = select i1 %z, i32 0, i32 %n
  ret i32 %r
}
;>   %n = call i32 @llvm.ctpop.i32(i32 %x)
;>   ret i32 %n

define i16 @equal_stores_with_other_tags(ptr %p, ptr %o) {
  store i16 5, ptr %p, !tbaa !3
  %v = load i16, ptr %o
  store i16 5, ptr %p, !tbaa !4
  ret i16 %v
}
;>   store i16 5, ptr %p, align 2
;>   %v = load i16, ptr %o, align 2
;>   ret i16 %v

define i8 @equal_stores_of_which_one_captures(ptr %p, ptr %q, ptr %o) {
  store ptr %q, ptr %p, !captures !5
  %v = load i8, ptr %o
  store ptr %q, ptr %p
  ret i8 %v
}
;>   store ptr %q, ptr %p, align 8
;>   %v = load i8, ptr %o, align 1
;>   ret i8 %v

define double @poison_stays_out_of_noundef(double %a, double %b) {
  %x = call double @exp2(double noundef %a)
  %y = call double @exp2(double noundef %b)
  %r = fmul reassoc nnan double %x, %y
  ret double %r
}
;>   %1 = fadd reassoc nnan double %a, %b
;>   %x = call reassoc nnan double @exp2(double %1)
;>   ret double %x

define void @new_with_the_delete_of_arrays() {
  %p = call ptr @_Znwm(i64 8) builtin
  call void @_ZdaPv(ptr %p) builtin
  ret void
}
;> unchanged

define nofpclass(nan inf zero sub nnorm) float @musttail_stays(float %x) {
  %r = musttail call float @next(float %x)
  ret float %r
}
;> unchanged

define ppc_fp128 @too_long_for_rounding() {
  %r = uitofp i120 -1 to ppc_fp128
  ret ppc_fp128 %r
}
;> unchanged

!0 = !{!"types"}
!1 = !{!"short", !0, i64 0}
!2 = !{!"half", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!"address"}
!10 = !{i32 0, i32 32}
