; passes: sroa
; LLVM release 22
target datalayout = "e-i64:64-n8:16:32:64-ni:2"

@table = constant [3 x i32] [i32 5, i32 6, i32 7]

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i64 @fields_read_as_one(i32 %x, float %y) {
  %s = alloca { i32, float }
  %second = getelementptr i8, ptr %s, i64 4
  store i32 %x, ptr %s
  store float %y, ptr %second
  %both = load i64, ptr %s
  ret i64 %both
}
;>   %1 = zext i32 %x to i64
;>   %2 = bitcast float %y to i32
;>   %3 = zext i32 %2 to i64
;>   %4 = shl i64 %3, 32
;>   %5 = or disjoint i64 %1, %4
;>   ret i64 %5

; Poison in one byte must not reach its neighbour.
define i8 @byte_of_a_word(i16 %x) {
  %s = alloca i16
  %high = getelementptr i8, ptr %s, i64 1
  store i16 %x, ptr %s
  store i8 poison, ptr %s
  %byte = load i8, ptr %high
  ret i8 %byte
}
;>   %1 = lshr i16 %x, 8
;>   %2 = trunc i16 %1 to i8
;>   ret i8 %2

define i32 @copied_from_a_constant() {
  %a = alloca [3 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @table, i64 12, i1 false)
  %at = getelementptr i32, ptr %a, i64 2
  %v = load i32, ptr %at
  ret i32 %v
}
;>   ret i32 7

; Each piece is aligned to what the whole and its offset share.
define void @one_field_changed(ptr noalias %to, ptr noalias %from, i16 %x) {
  %s = alloca [32 x i8], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr align 8 %from, i64 32, i1 false)
  %at = getelementptr i8, ptr %s, i64 4
  store i16 %x, ptr %at
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %to, ptr %s, i64 32, i1 false)
  ret void
}
;>   %s.6 = alloca [26 x i8], align 2
;>   %1 = load i32, ptr %from, align 8
;>   %2 = getelementptr inbounds i8, ptr %from, i64 6
;>   call void @llvm.memcpy.p0.p0.i64(ptr align 2 %s.6, ptr align 2 %2, i64 26, i1 false)
;>   store i32 %1, ptr %to, align 1
;>   %3 = getelementptr inbounds i8, ptr %to, i64 4
;>   store i16 %x, ptr %3, align 1
;>   %4 = getelementptr inbounds i8, ptr %to, i64 6
;>   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %4, ptr align 2 %s.6, i64 26, i1 false)
;>   ret void

define float @filled(i8 %byte) {
  %s = alloca [4 x float]
  call void @llvm.memset.p0.i64(ptr %s, i8 %byte, i64 16, i1 false)
  %v = load float, ptr %s
  ret float %v
}
;>   %1 = zext i8 %byte to i32
;>   %2 = mul i32 %1, 16843009
;>   %3 = bitcast i32 %2 to float
;>   ret float %3

define <2 x i32> @lanes(<4 x i32> %v, i32 %x) {
  %s = alloca <4 x i32>
  %third = getelementptr i32, ptr %s, i64 2
  store <4 x i32> %v, ptr %s
  store i32 %x, ptr %third
  %half = load <2 x i32>, ptr %third, align 8
  ret <2 x i32> %half
}
;>   %1 = insertelement <4 x i32> %v, i32 %x, i64 2
;>   %2 = shufflevector <4 x i32> %1, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
;>   ret <2 x i32> %2

define i8 @aggregate({ i32, [2 x i8] } %v) {
  %s = alloca { i32, [2 x i8] }
  store { i32, [2 x i8] } %v, ptr %s
  %at = getelementptr i8, ptr %s, i64 5
  %byte = load i8, ptr %at
  ret i8 %byte
}
;>   %1 = extractvalue { i32, [2 x i8] } %v, 1, 1
;>   ret i8 %1

define i32 @copy_within(i32 %x) {
  %s = alloca [2 x i32]
  %second = getelementptr i32, ptr %s, i64 1
  store i32 %x, ptr %s
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %s, i64 4, i1 false)
  %v = load i32, ptr %second
  ret i32 %v
}
;>   ret i32 %x

define i32 @volatile_field_stays(i32 %x) {
  %s = alloca [2 x i32], align 8
  %second = getelementptr i32, ptr %s, i64 1
  store i32 %x, ptr %s
  store volatile i32 1, ptr %second
  %v = load i32, ptr %s
  ret i32 %v
}
;>   %s.4 = alloca i32, align 4
;>   store volatile i32 1, ptr %s.4, align 4
;>   ret i32 %x

define i32 @chosen_address(i1 %c, i32 %x, i32 %y) {
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  %p = select i1 %c, ptr %a, ptr %b
  %v = load i32, ptr %p
  ret i32 %v
}
;>   %1 = select i1 %c, i32 %x, i32 %y
;>   ret i32 %1

define i32 @other_address_may_fault(i1 %c, ptr %other) {
  %a = alloca i32
  store i32 1, ptr %a
  %p = select i1 %c, ptr %a, ptr %other
  %v = load i32, ptr %p
  ret i32 %v
}
;> unchanged

define i32 @unknown_index(i64 %i) {
  %a = alloca [2 x i32]
  store i64 0, ptr %a, align 4
  %at = getelementptr i32, ptr %a, i64 %i
  %v = load i32, ptr %at
  ret i32 %v
}
;> unchanged

define i64 @non_integral_pointer(ptr addrspace(2) %p) {
  %s = alloca i64
  store ptr addrspace(2) %p, ptr %s
  %v = load i64, ptr %s
  ret i64 %v
}
;> unchanged
