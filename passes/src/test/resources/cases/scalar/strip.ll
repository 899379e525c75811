; passes: strip
; expect: module
@hidden = internal global i32 0
@pinned = internal global i32 0
@llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"

define void @spin(i32 %x) noinline optnone !dbg !4 {
entry:
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  store i32 %x, ptr @hidden, !dbg !6
  br label %loop
loop:
  br label %loop, !llvm.loop !7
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
!7 = distinct !{!7, !6, !{!"llvm.loop.unroll.disable"}}
;> ; LLVM release 22
;> @0 = internal global i32 0
;> @pinned = internal global i32 0
;> @llvm.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"
;> ; Function Attrs: noinline optnone
;> define void @spin(i32 %0) #0 {
;>   store i32 %0, ptr @0, align 4
;>   br label %2
;> 2:                                                ; preds = %2, %1
;>   br label %2, !llvm.loop !1
;> }
;> attributes #0 = { noinline optnone }
;> !llvm.module.flags = !{!0}
;> !0 = !{i32 2, !"Debug Info Version", i32 3}
;> !1 = distinct !{!1, !2}
;> !2 = !{!"llvm.loop.unroll.disable"}
