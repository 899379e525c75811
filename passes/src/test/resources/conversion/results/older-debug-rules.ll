; LLVM 12 would discard all debug info over a class without a file, or a count that is computed.
; to: 12
!types = !{!0, !1}
!llvm.module.flags = !{!2}
!0 = !DICompositeType(tag: DW_TAG_class_type, name: "shape", size: 8)
!1 = !DISubrange(count: !DIExpression(DW_OP_push_object_address, DW_OP_deref), lowerBound: 1)
!2 = !{i32 2, !"Debug Info Version", i32 3}
;> note: dropped for LLVM 12: debug field count (1)
;> !types = !{!0, !2}
;> !llvm.module.flags = !{!3}
;> !0 = !DICompositeType(tag: DW_TAG_class_type, name: "shape", file: !1, size: 8)
;> !1 = !DIFile(filename: "<unknown>", directory: "")
;> !2 = !DISubrange(count: -1, lowerBound: 1)
;> !3 = !{i32 2, !"Debug Info Version", i32 3}
