; LLVM release 22
; --- nodes that turn out equal are merged
!list = !{!0, !1, !4}
!list = !{!DIExpression(DW_OP_plus_uconst, 4)}
!0 = !{!2}
!1 = !{!3}
!2 = !{!"x", null}
!3 = !{!"x", null}
!4 = !{!4}
; expect: !list = !{!0, !0, !2, !DIExpression(DW_OP_plus_uconst, 4)}
; expect: !2 = distinct !{!2}
; --- fields in any order, by name or by number
!n\41me = !{!0, !1, !2, !3, !4}
!0 = !DIBasicType(encoding: 5, flags: DIFlagPublic | 64, name: "int", size: 32)
!1 = !DIEnumerator(value: 18446744073709551615, isUnsigned: true, name: "max")
!2 = !DISubprogram(name: "f", isDefinition: false, isLocal: true, virtuality: DW_VIRTUALITY_virtual)
!3 = !DISubprogram(name: "g", spFlags: DISPFlagOptimized, isLocal: true)
!4 = !GenericDINode(operands: {!0, null}, tag: 3)
; expect: !nAme =
; expect: (name: "int", size: 32, encoding: DW_ATE_signed, flags: DIFlagPublic | DIFlagArtificial)
; expect: value: 18446744073709551615, isUnsigned: true
; expect: spFlags: DISPFlagVirtual | DISPFlagLocalToUnit)
; expect: spFlags: DISPFlagOptimized)
; expect: !GenericDINode(tag: DW_TAG_entry_point, operands: {!0, null})
; --- a debug record may name a later value
define void @f(i8 %x) !dbg !3 {
    #dbg_value(!DIArgList(i8 %x, i8 %y), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !DILocation(line: 2, scope: !3))
  %y = add i8 %x, 1
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3)
; expect: #dbg_value(!DIArgList(i8 %x, i8 %y),
; expect: %y = add i8 %x, 1
; --- a declaration's attachment comes before a struct type
declare !note !0 { i8, i8 } @f()
!0 = !{}
; expect: declare !note !0 { i8, i8 } @f()
