; passes: inline
; expect: module
define internal i32 @inner(i32 %x) !dbg !4 {
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  %r = add i32 %x, 1, !dbg !6
  ret i32 %r, !dbg !6
}

define internal i32 @middle(i32 %x) !dbg !7 {
  %r = call i32 @inner(i32 %x), !dbg !DILocation(line: 5, scope: !7)
  ret i32 %r
}

define i32 @outer(i32 %x) !dbg !8 {
  %r = call i32 @middle(i32 %x), !dbg !DILocation(line: 9, scope: !8)
  ret i32 %r
}

define i32 @without_debug_info() {
  %r = call i32 @inner(i32 1)
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "inner", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4)
!6 = !DILocation(line: 2, scope: !4)
!7 = distinct !DISubprogram(name: "middle", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = distinct !DISubprogram(name: "outer", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
;> ; LLVM release 22
;> define i32 @outer(i32 %x) !dbg !3 {
;>     #dbg_value(i32 %x, !6, !DIExpression(), !8)
;>   %r = add i32 %x, 1, !dbg !8
;>   ret i32 %r
;> }
;> define i32 @without_debug_info() {
;>   %r = add i32 1, 1
;>   ret i32 %r
;> }
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!2}
;> !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
;> !1 = !DIFile(filename: "a.c", directory: "")
;> !2 = !{i32 2, !"Debug Info Version", i32 3}
;> !3 = distinct !DISubprogram(name: "outer", scope: null, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
;> !4 = !DISubroutineType(types: !5)
;> !5 = !{}
;> !6 = !DILocalVariable(name: "x", scope: !7)
;> !7 = distinct !DISubprogram(name: "inner", scope: null, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
;> !8 = !DILocation(line: 2, scope: !7, inlinedAt: !9)
;> !9 = distinct !DILocation(line: 5, scope: !10, inlinedAt: !11)
;> !10 = distinct !DISubprogram(name: "middle", scope: null, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
;> !11 = distinct !DILocation(line: 9, scope: !3)
