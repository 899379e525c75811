; LLVM release 14
; expect: module

; The sum dies, and its variable is described from the argument instead.
define i32 @salvaged(i32 %n) !dbg !3 {
  %sum = add i32 %n, 4, !dbg !7
  call void @llvm.dbg.value(metadata i32 %sum, metadata !5, metadata !DIExpression()), !dbg !7
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !8, metadata !DIExpression()), !dbg !7
  store i32 %n, i32* %slot, align 4, !dbg !7
  ret i32 %n, !dbg !7
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "salvaged", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "sum", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DILocalVariable(name: "copy", scope: !3, type: !6)
;> ; LLVM release 14
;> define i32 @salvaged(i32 %n) !dbg !3 {
;>   call void @llvm.dbg.value(metadata i32 %n, metadata !6, metadata !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value)), !dbg !8
;>   call void @llvm.dbg.value(metadata i32 %n, metadata !9, metadata !DIExpression()), !dbg !8
;>   ret i32 %n, !dbg !8
;> }
;> ; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
;> declare void @llvm.dbg.value(metadata, metadata, metadata) #0
;> attributes #0 = { nofree nosync nounwind readnone speculatable willreturn }
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!2}
;> !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
;> !1 = !DIFile(filename: "sum.c", directory: "")
;> !2 = !{i32 2, !"Debug Info Version", i32 3}
;> !3 = distinct !DISubprogram(name: "salvaged", scope: null, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
;> !4 = !DISubroutineType(types: !5)
;> !5 = !{}
;> !6 = !DILocalVariable(name: "sum", scope: !3, type: !7)
;> !7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
;> !8 = !DILocation(line: 2, scope: !3)
;> !9 = !DILocalVariable(name: "copy", scope: !3, type: !7)
