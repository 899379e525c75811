; LLVM release 22
; passes: strip-debug
; expect: module

define void @f() !dbg !2 {
  ret void, !dbg !3
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocation(line: 1, scope: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
;> ; LLVM release 22
;> define void @f() {
;>   ret void
;> }
;> !llvm.module.flags = !{!0}
;> !0 = !{i32 2, !"Debug Info Version", i32 3}
