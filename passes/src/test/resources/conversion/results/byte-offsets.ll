; Steps in bytes become steps to members: by tags, by debug info, and by the accesses alone.
; to: 14
declare <4 x float> @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
declare <2 x float> @_Z5fractDv2_fPS_(<2 x float>, ptr)
declare i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))

define i32 @array(ptr %x) {
  %p = getelementptr inbounds i8, ptr %x, i64 4
  %a = load i32, ptr %p
  %q = getelementptr inbounds i8, ptr %x, i64 -8
  store i32 %a, ptr %q
  ret i32 %a
}

define double @second(ptr %n) {
  %link = getelementptr inbounds i8, ptr %n, i64 8
  %next = load ptr, ptr %link, !tbaa !4
  %p = getelementptr inbounds i8, ptr %next, i64 16
  %w = load double, ptr %p, !tbaa !5
  ret double %w
}

define void @untagged(ptr %s) {
  store i16 1, ptr %s
  %p = getelementptr i8, ptr %s, i64 3
  store i32 2, ptr %p, align 1
  ret void
}

define void @described(ptr %point) !dbg !12 {
  #dbg_value(ptr %point, !13, !DIExpression(), !19)
  %y = getelementptr inbounds i8, ptr %point, i64 4
  store float 0.0, ptr %y
  ret void
}
!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!20}
!0 = !{!"root"}
!1 = !{!"any pointer", !0, i64 0}
!2 = !{!"double", !0, i64 0}
!3 = !{!"_ZTS4node", !1, i64 8, !2, i64 16}
!4 = !{!3, !1, i64 8}
!5 = !{!3, !2, i64 16}
!10 = distinct !DICompileUnit(language: DW_LANG_C99, file: !11, emissionKind: FullDebug)
!11 = !DIFile(filename: "a.c", directory: "")
!12 = distinct !DISubprogram(name: "described", file: !11, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !10)
!13 = !DILocalVariable(name: "point", arg: 1, scope: !12, type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64))
!14 = !DICompositeType(tag: DW_TAG_structure_type, name: "point", size: 64, elements: !{!15, !16})
!15 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !17, size: 32)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !17, size: 32, offset: 32)
!17 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!19 = !DILocation(line: 1, scope: !12)
!20 = !{i32 2, !"Debug Info Version", i32 3}
;> %opencl.image2d_ro_t = type opaque
;> %struct.node = type { [8 x i8], %struct.node*, double }
;> %struct.anon = type <{ i16, [1 x i8], i32 }>
;> %struct.point = type { float, float }
;> declare <4 x float> @_Z6vload4mPU3AS1Kf(i64, float addrspace(1)*)
;> declare <2 x float> @_Z5fractDv2_fPS_(<2 x float>, <2 x float>*)
;> declare i32 @_Z15get_image_width14ocl_image2d_ro(%opencl.image2d_ro_t addrspace(1)*)
;> define i32 @array(i32* %x) {
;>   %p = getelementptr inbounds i32, i32* %x, i64 1
;>   %a = load i32, i32* %p, align 4
;>   %q = getelementptr inbounds i32, i32* %x, i64 -2
;>   store i32 %a, i32* %q, align 4
;>   ret i32 %a
;> }
;> define double @second(%struct.node* %n) {
;>   %link = getelementptr inbounds %struct.node, %struct.node* %n, i32 0, i32 1
;>   %next = load %struct.node*, %struct.node** %link, align 8, !tbaa !3
;>   %p = getelementptr inbounds %struct.node, %struct.node* %next, i32 0, i32 2
;>   %w = load double, double* %p, align 8, !tbaa !8
;>   ret double %w
;> }
;> define void @untagged(%struct.anon* %s) {
;>   %1 = getelementptr %struct.anon, %struct.anon* %s, i32 0, i32 0
;>   store i16 1, i16* %1, align 2
;>   %p = getelementptr %struct.anon, %struct.anon* %s, i32 0, i32 2
;>   store i32 2, i32* %p, align 1
;>   ret void
;> }
;> define void @described(%struct.point* %point) !dbg !9 {
;>   call void @llvm.dbg.value(metadata %struct.point* %point, metadata !12, metadata !DIExpression()), !dbg !19
;>   %y = getelementptr inbounds %struct.point, %struct.point* %point, i32 0, i32 1
;>   store float 0.000000e+00, float* %y, align 4
;>   ret void
;> }
;> declare void @llvm.dbg.value(metadata, metadata, metadata) #0
;> attributes #0 = { nofree nosync nounwind readnone speculatable willreturn }
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!2}
;> !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
;> !1 = !DIFile(filename: "a.c", directory: "")
;> !2 = !{i32 2, !"Debug Info Version", i32 3}
;> !3 = !{!4, !5, i64 8}
;> !4 = !{!"_ZTS4node", !5, i64 8, !7, i64 16}
;> !5 = !{!"any pointer", !6, i64 0}
;> !6 = !{!"root"}
;> !7 = !{!"double", !6, i64 0}
;> !8 = !{!4, !7, i64 16}
;> !9 = distinct !DISubprogram(name: "described", scope: null, file: !1, type: !10, spFlags: DISPFlagDefinition, unit: !0)
;> !10 = !DISubroutineType(types: !11)
;> !11 = !{null}
;> !12 = !DILocalVariable(name: "point", arg: 1, scope: !9, type: !13)
;> !13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
;> !14 = !DICompositeType(tag: DW_TAG_structure_type, name: "point", size: 64, elements: !15)
;> !15 = !{!16, !18}
;> !16 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !17, size: 32)
;> !17 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
;> !18 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !17, size: 32, offset: 32)
;> !19 = !DILocation(line: 1, scope: !9)
