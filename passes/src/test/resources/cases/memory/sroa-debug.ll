; passes: sroa
; LLVM release 22

declare void @use(i32)

; The promoted field gets a value after each store and phi, and the volatile one keeps a home.
define void @fragments(i1 %c, i32 %x) !dbg !2 {
entry:
  %s = alloca [2 x i32]
  #dbg_declare(ptr %s, !3, !DIExpression(), !4)
  %second = getelementptr i32, ptr %s, i64 1
  store volatile i32 0, ptr %s
  store i32 1, ptr %second
  br i1 %c, label %set, label %done
set:
  store i32 %x, ptr %second
  br label %done
done:
  %v = load i32, ptr %second
  call void @use(i32 %v)
  ret void
}
;> entry:
;>   %s.0 = alloca i32, align 4
;>     #dbg_declare(ptr %s.0, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !6)
;>   store volatile i32 0, ptr %s.0, align 4
;>     #dbg_value(i32 1, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !7)
;>   br i1 %c, label %set, label %done
;> set:
;>     #dbg_value(i32 %x, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !7)
;>   br label %done
;> done:
;>   %s.4 = phi i32 [ 1, %entry ], [ %x, %set ]
;>     #dbg_value(i32 %s.4, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !7)
;>   call void @use(i32 %s.4)
;>   ret void

; The alloca holds the variable's address.
define void @indirect(ptr %p) !dbg !5 {
  %slot = alloca ptr
  #dbg_declare(ptr %slot, !6, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 8), !7)
  store ptr %p, ptr %slot
  ret void
}
;>     #dbg_value(ptr %p, !9, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_deref), !11)
;>   ret void

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(name: "fragments", unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocalVariable(name: "s", scope: !2, type: !DIBasicType(size: 64))
!4 = !DILocation(line: 2, scope: !2)
!5 = distinct !DISubprogram(name: "indirect", unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "v", scope: !5, type: !DIBasicType(size: 256))
!7 = !DILocation(line: 9, scope: !5)
