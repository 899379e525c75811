; passes: inline
; expect: module
define internal void @copy(ptr %to, ptr %from) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %from, !noalias !0
  store i32 %v, ptr %to, !alias.scope !0
  ret void
}

define void @each_copy_has_its_own_scope(ptr %a, ptr %b) {
  call void @copy(ptr %a, ptr %b)
  call void @copy(ptr %b, ptr %a)
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
;> ; LLVM release 22
;> define void @each_copy_has_its_own_scope(ptr %a, ptr %b) {
;>   call void @llvm.experimental.noalias.scope.decl(metadata !0)
;>   %v = load i32, ptr %b, align 4, !noalias !0
;>   store i32 %v, ptr %a, align 4, !alias.scope !0
;>   call void @llvm.experimental.noalias.scope.decl(metadata !3)
;>   %v1 = load i32, ptr %a, align 4, !noalias !3
;>   store i32 %v1, ptr %b, align 4, !alias.scope !3
;>   ret void
;> }
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
;> declare void @llvm.experimental.noalias.scope.decl(metadata) #0
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
;> !0 = !{!1}
;> !1 = distinct !{!1, !2}
;> !2 = distinct !{!2}
;> !3 = !{!4}
;> !4 = distinct !{!4, !5}
;> !5 = distinct !{!5}
