; --- neither overlap nor touch
; LLVM release 22
define i8 @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 4, i8 4, i8 9}
  ret i8 %v
}

; --- valid: a range that wraps
; LLVM release 22
define i8 @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 4, i8 100, i8 -100}
  ret i8 %v
}

; --- only for loads of pointers
; LLVM release 22
define i8 @f(ptr %p) {
  %v = load i8, ptr %p, !nonnull !{}
  ret i8 %v
}

; --- one branch weight for each
; LLVM release 22
define i8 @f(i1 %c) {
  %v = select i1 %c, i8 0, i8 1, !prof !{!"branch_weights", i32 1}
  ret i8 %v
}

; --- start of a scalar
; LLVM release 22
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !0, i64 2}
  ret void
}
!0 = !{!"c", !{!"root"}, i64 0}
!1 = !{!"s", !0, i64 0, !0, i64 4}

; --- valid: a field's TBAA tag
; LLVM release 22
define void @f(ptr %p) {
  store i8 0, ptr %p, !tbaa !{!1, !0, i64 4}
  ret void
}
!0 = !{!"c", !{!"root"}, i64 0}
!1 = !{!"s", !0, i64 0, !0, i64 4}

; --- each scope must be
; LLVM release 22
define void @f(ptr %p) {
  store i8 0, ptr %p, !noalias !{!{!"s"}}
  ret void
}

; --- baseType must be a type
; LLVM release 22
!kept = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{})

; --- expression is malformed
; LLVM release 22
!kept = !{!DIExpression(DW_OP_stack_value, DW_OP_deref)}
