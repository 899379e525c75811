; LLVM release 14

define double* @array_view_of_vector(<2 x double>* %pairs, i64 %n, i64 %half) {
  %view = bitcast <2 x double>* %pairs to [2 x double]*
  %at = getelementptr inbounds [2 x double], [2 x double]* %view, i64 %n, i64 %half
  ret double* %at
}
;>   %at = getelementptr inbounds <2 x double>, <2 x double>* %pairs, i64 %n, i64 %half
;>   ret double* %at

define i8 addrspace(3)* @cast_follows_the_index([16 x i8] addrspace(5)* %blocks, i64 %n, i64 %k) {
  %view = bitcast [16 x i8] addrspace(5)* %blocks to <16 x i8> addrspace(5)*
  %shared = addrspacecast <16 x i8> addrspace(5)* %view to <16 x i8> addrspace(3)*
  %at = getelementptr inbounds <16 x i8>, <16 x i8> addrspace(3)* %shared, i64 %n, i64 %k
  ret i8 addrspace(3)* %at
}
;>   %1 = getelementptr inbounds [16 x i8], [16 x i8] addrspace(5)* %blocks, i64 %n, i64 %k
;>   %at = addrspacecast i8 addrspace(5)* %1 to i8 addrspace(3)*
;>   ret i8 addrspace(3)* %at

define i16* @padded_vector(<5 x i16>* %rows, i64 %n, i64 %k) {
  %view = bitcast <5 x i16>* %rows to [5 x i16]*
  %at = getelementptr [5 x i16], [5 x i16]* %view, i64 %n, i64 %k
  ret i16* %at
}
;> unchanged

define i32* @byte_offset_names_a_field({ i64, i32, i32 }* %record) {
  %bytes = bitcast { i64, i32, i32 }* %record to i8*
  %at = getelementptr inbounds i8, i8* %bytes, i64 12
  %field = bitcast i8* %at to i32*
  ret i32* %field
}
;>   %field = getelementptr inbounds { i64, i32, i32 }, { i64, i32, i32 }* %record, i64 0, i32 2
;>   ret i32* %field

define i32* @zero_step_may_be_poison(i1 %stay, i32* %p, i64 %n) {
  %on = getelementptr inbounds i32, i32* %p, i64 %n
  %at = select i1 %stay, i32* %p, i32* %on
  ret i32* %at
}
;>   %1 = select i1 %stay, i64 0, i64 %n
;>   %at = getelementptr i32, i32* %p, i64 %1
;>   ret i32* %at
