; LLVM release 22
source_filename = "numbers"

%0 = type { %1, %later }
%1 = type <{}>
%later = type { i8 }

@0 = global %0 zeroinitializer, !note !0
@"1$" = global [6 x double] [double 1.000000e-01, double 0x3FE6666666666666, double 0x4132D68700000000, double -0.000000e+00, double 4.940660e-324, double 0x7FF0000000000001]
@f32 = global <2 x float> <float 0x7FF4000020000000, float 1.500000e+00>
@wide = global { half, x86_fp80, fp128, i128 } { half 0xH3C00, x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, i128 -18446744073709551617 }
@table = global [2 x ptr] [ptr blockaddress(@1, %2), ptr getelementptr inbounds nuw inrange(-4, 4) (i8, ptr @f32, i64 4)]

; Function Attrs: memory(read, argmem: write) alignstack(8) uwtable(sync)
; Unknown intrinsic
declare void @llvm.no.such.thing(ptr captures(address, ret: address, provenance) initializes((0, 4), (8, 12)), float nofpclass(nan pinf), i8 range(i8 -1, 5)) #0

define <2 x i8> @1(<2 x i8> %0) {
  br label %2

2:                                                ; preds = %2, %2, %1
  call void @llvm.no.such.thing(ptr null, float 0.000000e+00, i8 0) #1 [ "tag"(i8 1), "none"() ], !note !2
  %3 = shufflevector <2 x i8> %0, <2 x i8> splat (i8 1), <2 x i32> <i32 1, i32 1>
  switch i8 0, label %2 [
    i8 1, label %2
    i8 2, label %4
  ]

4:                                                ; preds = %2
  ret <2 x i8> %3
}

attributes #0 = { memory(read, argmem: write) alignstack=8 uwtable(sync) "key"="\\" }
attributes #1 = { nounwind }

!\31st = !{!1}

!0 = !{!1}
!1 = distinct !{!1, null, !"a\00"}
!2 = !{!3, !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed)}
!3 = !DIFixedPointType(encoding: DW_ATE_unsigned_fixed, kind: Rational, numerator: 200, denominator: 255)
