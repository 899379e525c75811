; passes: always-inline
; expect: module
declare void @use(i32*)

define internal void @grows(i32 %n) alwaysinline sspstrong {
  %fixed = alloca i32
  %sized = alloca i32, i32 %n
  call void @use(i32* %fixed)
  call void @use(i32* %sized)
  ret void
}

define void @small() {
  ret void
}

define void @caller(i32 %n) ssp mustprogress {
  call void @grows(i32 %n)
  call void @small()
  ret void
}
;> ; LLVM release 14
;> declare void @use(i32*)
;> define void @small() {
;>   ret void
;> }
;> ; Function Attrs: sspstrong
;> define void @caller(i32 %n) #0 {
;>   %fixed = alloca i32, align 4
;>   %1 = bitcast i32* %fixed to i8*
;>   call void @llvm.lifetime.start.p0i8(i64 4, i8* %1)
;>   %2 = call i8* @llvm.stacksave()
;>   %sized = alloca i32, i32 %n, align 4
;>   call void @use(i32* %fixed)
;>   call void @use(i32* %sized)
;>   %3 = bitcast i32* %fixed to i8*
;>   call void @llvm.lifetime.end.p0i8(i64 4, i8* %3)
;>   call void @llvm.stackrestore(i8* %2)
;>   call void @small()
;>   ret void
;> }
;> ; Function Attrs: argmemonly nofree nosync nounwind willreturn
;> declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #1
;> ; Function Attrs: argmemonly nofree nosync nounwind willreturn
;> declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #1
;> ; Function Attrs: nofree nosync nounwind willreturn
;> declare i8* @llvm.stacksave() #2
;> ; Function Attrs: nofree nosync nounwind willreturn
;> declare void @llvm.stackrestore(i8*) #2
;> attributes #0 = { sspstrong }
;> attributes #1 = { argmemonly nofree nosync nounwind willreturn }
;> attributes #2 = { nofree nosync nounwind willreturn }
