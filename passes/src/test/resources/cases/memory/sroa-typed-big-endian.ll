; passes: sroa
; LLVM release 14
target datalayout = "E-i64:64-n32:64"

%pair = type { i32, i32* }

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.lifetime.start.p0i8(i64, i8*)

define i8 @first_byte_is_the_highest(i32 %x) {
  %s = alloca i32
  %bytes = bitcast i32* %s to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  store i32 %x, i32* %s
  %v = load i8, i8* %bytes
  ret i8 %v
}
;>   %1 = lshr i32 %x, 24
;>   %2 = trunc i32 %1 to i8
;>   ret i8 %2

define i32* @field_of_a_copy(%pair* %from) {
  %s = alloca %pair
  %to.bytes = bitcast %pair* %s to i8*
  %from.bytes = bitcast %pair* %from to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 8 %to.bytes, i8* align 8 %from.bytes, i64 16, i1 false)
  %at = getelementptr %pair, %pair* %s, i32 0, i32 1
  %v = load i32*, i32** %at
  ret i32* %v
}
;>   %1 = getelementptr inbounds %pair, %pair* %from, i64 0, i32 1
;>   %2 = load i32*, i32** %1, align 8
;>   ret i32* %2
