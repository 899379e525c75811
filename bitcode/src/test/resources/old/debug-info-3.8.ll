; LLVM 3.8.1's llvm-as made debug-info-3.8.bc from this file.
@count = global i32 0

define void @visit() !dbg !4 {
  ret void, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!14}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, retainedTypes: !2, subprograms: !{!4}, globals: !{!10, !11})
!1 = !DIFile(filename: "node.cpp", directory: "/src")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "Node", file: !1, size: 64, elements: !{!7}, identifier: "_ZTS4Node")
!4 = distinct !DISubprogram(name: "visit", scope: !"_ZTS4Node", file: !1, line: 3, type: !5, isDefinition: true)
!5 = !DISubroutineType(types: !6)
!6 = !{null, !"_ZTS4Node"}
!7 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !"_ZTS4Node", baseType: !8, size: 64)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !"_ZTS4Node", size: 64)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DIGlobalVariable(name: "count", scope: !0, file: !1, line: 1, type: !9, isDefinition: true, variable: i32* @count)
!11 = !DIGlobalVariable(name: "limit", scope: !0, file: !1, line: 2, type: !9, isLocal: true, isDefinition: true, variable: i32 12)
!13 = !DILocation(line: 4, scope: !4)
!14 = !{i32 2, !"Debug Info Version", i32 3}
