; passes: simplifycfg
define i32 @variable_set_on_one_path_is_unknown(i1 %c, i32 %x) !dbg !4 {
entry:
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  br i1 %c, label %a, label %join
a:
  %y = add i32 %x, 1, !dbg !6
    #dbg_value(i32 %y, !5, !DIExpression(), !6)
  br label %join
join:
  %r = phi i32 [ %y, %a ], [ 0, %entry ]
  ret i32 %r
}
;> entry:
;>     #dbg_value(i32 %x, !6, !DIExpression(), !7)
;>   %y = add i32 %x, 1
;>   %r = select i1 %c, i32 %y, i32 0
;>     #dbg_value(i32 poison, !6, !DIExpression(), !7)
;>   ret i32 %r

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "inner", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4)
!6 = !DILocation(line: 2, scope: !4)
