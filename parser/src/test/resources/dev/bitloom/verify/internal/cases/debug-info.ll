!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!3 = distinct !DISubprogram(name: "g", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !2, type: !DIBasicType(size: 16))

; --- valid: a variable
; LLVM release 22
define void @f(i8 %x) !dbg !2 {
  #dbg_value(i8 %x, !4, !DIExpression(), !DILocation(scope: !2))
  ret void
}

; --- warning: does not belong to this function
; LLVM release 22
define void @f() !dbg !2 {
  ret void, !dbg !DILocation(scope: !3)
}

; --- warning: another subprogram than its location
; LLVM release 22
define void @f(i8 %x) !dbg !3 {
  #dbg_value(i8 %x, !4, !DIExpression(), !DILocation(scope: !3))
  ret void
}

; --- warning: proper part of its variable
; LLVM release 22
define void @f(i8 %x) !dbg !2 {
  #dbg_value(i8 %x, !4, !DIExpression(DW_OP_LLVM_fragment, 8, 16), !DILocation(scope: !2))
  ret void
}

; --- warning: needs a !dbg location
; LLVM release 22
define void @f() !dbg !2 {
  call void @f()
  ret void
}

; --- warning: same DISubprogram
; LLVM release 22
define void @f() !dbg !2 {
  ret void
}
define void @g() !dbg !2 {
  ret void
}

; --- warning: location does not belong to this function
; LLVM release 22
define void @f() !dbg !2 {
  br label %loop
loop:
  br label %loop, !llvm.loop !5
}
!5 = distinct !{!5, !DILocation(scope: !3)}

; --- warning: link one function to another
; LLVM release 22
define void @f(ptr %p) !dbg !2 {
  #dbg_assign(i8 0, !4, !DIExpression(), !5, ptr %p, !DIExpression(), !DILocation(scope: !2))
  ret void
}
define void @g(ptr %p) !dbg !3 {
  store i8 0, ptr %p, !DIAssignID !5
  ret void
}
!5 = distinct !DIAssignID()

; --- must be listed in !llvm.dbg.cu
; LLVM release 22
!kept = !{!5}
!5 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "b", directory: ""))

; --- warning: a retained node must lie in
; LLVM release 22
define void @f() !dbg !5 {
  ret void
}
!5 = distinct !DISubprogram(name: "h", unit: !0, spFlags: DISPFlagDefinition, retainedNodes: !{!4})

; --- valid: a retained node in a block
; LLVM release 22
define void @f() !dbg !5 {
  ret void
}
!5 = distinct !DISubprogram(name: "h", unit: !0, spFlags: DISPFlagDefinition, retainedNodes: !{!DILocalVariable(name: "w", scope: !DILexicalBlock(scope: !5))})
