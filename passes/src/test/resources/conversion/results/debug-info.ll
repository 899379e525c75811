; Debug info survives in the oldest form; what that cannot say becomes unknown, never wrong.
; to: 7
@text = constant i8 0, !dbg !20

define void @f(i32 %a, i32 %b) !dbg !4 {
  %slot = alloca i32, !DIAssignID !30
    #dbg_assign(i32 %a, !6, !DIExpression(), !30, ptr %slot, !DIExpression(), !7)
    #dbg_value(!DIArgList(i32 %b), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_plus_uconst, 1, DW_OP_stack_value), !7)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8), !7)
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !{!20}, retainedTypes: !{!10, !11, !12})
!1 = !DIFile(filename: "f.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition | DISPFlagMainSubprogram, unit: !0, retainedNodes: !{!6, !8}, keyInstructions: true)
!6 = !DILocalVariable(name: "v", scope: !4, type: !3)
!7 = !DILocation(line: 2, scope: !4, atomGroup: 1, atomRank: 1)
!8 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !4, entity: !3)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(lowerBound: 1, upperBound: 4)})
!11 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !{!DIEnumerator(name: "low", value: -1), !DIEnumerator(name: "wide", value: 99999999999999999999)})
!12 = !DIFixedPointType(name: "fixed", size: 16, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(scope: null, file: !1, type: !3, isLocal: true, isDefinition: true)
!30 = distinct !DIAssignID()
;> note: dropped for LLVM 7: assignment tracking (2); variable location with newer operations (1); debug field atomGroup (1), atomRank (1), keyInstructions (1); debug node DIEnumerator (1), DIFixedPointType (1), DIGlobalVariableExpression (1)
;> @text = constant i8 0
;> define void @f(i32 %a, i32 %b) !dbg !14 {
;>   %slot = alloca i32, align 4
;>   call void @llvm.dbg.value(metadata i32 %a, metadata !17, metadata !DIExpression()), !dbg !19
;>   call void @llvm.dbg.value(metadata i32 %b, metadata !17, metadata !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)), !dbg !19
;>   call void @llvm.dbg.value(metadata i32 undef, metadata !17, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !19
;>   ret void, !dbg !19
;> }
;> declare void @llvm.dbg.value(metadata, metadata, metadata) #0
;> attributes #0 = { nounwind readnone speculatable }
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!18}
;> !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !11, imports: !12)
;> !1 = !DIFile(filename: "f.cpp", directory: "/")
;> !2 = !{!3, !7, !10}
;> !3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !5)
;> !4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
;> !5 = !{!6}
;> !6 = !DISubrange(count: 4, lowerBound: 1)
;> !7 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !8)
;> !8 = !{!9}
;> !9 = !DIEnumerator(name: "low", value: -1)
;> !10 = !DIBasicType(name: "fixed", size: 16, encoding: DW_ATE_signed)
;> !11 = !{}
;> !12 = !{!13}
;> !13 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !14, entity: !4)
;> !14 = distinct !DISubprogram(name: "f", scope: null, file: !1, type: !15, isLocal: false, isDefinition: true, flags: DIFlagMainSubprogram, isOptimized: false, unit: !0, retainedNodes: !16)
;> !15 = !DISubroutineType(types: null)
;> !16 = !{!17}
;> !17 = !DILocalVariable(name: "v", scope: !14, type: !4)
;> !18 = !{i32 2, !"Debug Info Version", i32 3}
;> !19 = !DILocation(line: 2, scope: !14)
