; LLVM release 14

define i32* @cast_of_pointer_from_integer(i64 %a) {
  %p = inttoptr i64 %a to i8*
  %r = bitcast i8* %p to i32*
  ret i32* %r
}
;>   %r = inttoptr i64 %a to i32*
;>   ret i32* %r

define i64 @address_of_first_field({ i32, i8 }* %p) {
  %f = getelementptr { i32, i8 }, { i32, i8 }* %p, i64 0, i32 0
  %r = ptrtoint i32* %f to i64
  ret i64 %r
}
;>   %r = ptrtoint { i32, i8 }* %p to i64
;>   ret i64 %r

define i32* @array_of_another_length([8 x i32]* %p, i64 %i) {
  %a = bitcast [8 x i32]* %p to [0 x i32]*
  %r = getelementptr [0 x i32], [0 x i32]* %a, i64 0, i64 %i
  ret i32* %r
}
;>   %r = getelementptr [8 x i32], [8 x i32]* %p, i64 0, i64 %i
;>   ret i32* %r

define i32* @bytes_become_a_field({ i32, i32 }* %p) {
  %b = bitcast { i32, i32 }* %p to i32*
  %r = getelementptr inbounds i32, i32* %b, i64 1
  ret i32* %r
}
;>   %r = getelementptr inbounds { i32, i32 }, { i32, i32 }* %p, i64 0, i32 1
;>   ret i32* %r
