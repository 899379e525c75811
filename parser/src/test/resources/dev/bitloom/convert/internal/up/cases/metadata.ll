; --- module flags
; LLVM release 8
; raise to: 22
!llvm.module.flags = !{!0, !1, !2, !3, !4}
!0 = !{i32 1, !"PIC Level", i32 2}
!1 = !{i32 1, !"PIE Level", i32 2}
!2 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!3 = !{i32 4, !"Objective-C Garbage Collection", i32 83953408}
!4 = !{i32 1, !"amdgpu_code_object_version", i32 500}
; expect: !{i32 8, !"PIC Level", i32 2}
; expect: !{i32 7, !"PIE Level", i32 2}
; expect: !{i32 1, !"Objective-C Garbage Collection", i8 0}
; expect: !"amdhsa_code_object_version"
; expect: !{i32 4, !"Objective-C Class Properties", i32 0}
; expect: !"Swift ABI Version", i32 7}
; expect: !"Swift Major Version", i8 5}
; expect: !"Swift Minor Version", i8 1}
; --- scalar TBAA tags and vectorizer hints
; LLVM release 7
; raise to: 14
define void @f(i8* %p) {
  store i8 0, i8* %p, !tbaa !0
  br label %loop
loop:
  br label %loop, !llvm.loop !1
}
!0 = !{!"char", !{!"root"}}
!1 = !{!1, !{!"llvm.vectorizer.width", i32 4}}
; expect: !0 = !{!1, !1, i64 0}
; expect: !{!"llvm.loop.vectorize.width", i32 4}
; --- debug info
; LLVM release 8
; raise to: 22
@g = global i8 0
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
define void @f(i8* %p) !dbg !3 {
  call void @llvm.dbg.addr(metadata i8* %p, metadata !4, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !5
  call void @llvm.dbg.value(metadata i16 udiv (i16 ptrtoint (i8* @g to i16), i16 3), metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.value(metadata !{i16 9}, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, imports: !{!6})
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1, flags: DIFlagMainSubprogram)
!4 = !DILocalVariable(name: "v", scope: !3, type: !7)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !DILexicalBlock(scope: !3))
!7 = !DICompositeType(tag: DW_TAG_array_type, size: 16, baseType: !DIBasicType(size: 8), elements: !{!DISubrange(count: 2)})
; expect: #dbg_value(ptr %p, !8, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 8)
; expect: #dbg_value(i16 poison,
; expect: #dbg_value(i16 9,
; expect: imports: !2)
; expect: !2 = !{}
; expect: spFlags: DISPFlagDefinition | DISPFlagMainSubprogram, unit: !0, retainedNodes: !5)
; expect: !5 = !{!6}
; expect: !6 = !DIImportedEntity
; expect: !DISubrange(count: 2, lowerBound: 0)
; absent: llvm.dbg.value
; note: dropped 1 debug values that were constant expressions

; --- a subprogram retains only its own nodes
; LLVM release 14
; raise to: 22
define void @f() !dbg !2 {
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!2 = distinct !DISubprogram(name: "f", unit: !1, retainedNodes: !{!4, !5})
!3 = distinct !DISubprogram(name: "g", unit: !1)
!4 = !DILocalVariable(name: "own", scope: !DILexicalBlock(scope: !2))
!5 = !DILocalVariable(name: "stray", scope: !3)
; expect: name: "own"
; absent: name: "stray"
; note: dropped 1 retained debug nodes that lie outside their subprogram
