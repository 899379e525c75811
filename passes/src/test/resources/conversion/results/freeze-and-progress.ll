; What freeze picked stays picked, and a loop that may not end is not taken to.
; to: 9
define { i1, ptr } @frozen({ i1, ptr } %pair, i32 noundef %sure) willreturn {
  %a = freeze { i1, ptr } %pair
  %b = freeze i32 %sure
  store i32 %b, ptr null
  ret { i1, ptr } %a
}

define void @spins(i8 %until) nounwind memory(none) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %done = icmp eq i8 %next, %until
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
;> note: dropped for LLVM 9: memory effects without willreturn (1); attribute noundef (1)
;> define { i1, i8* } @frozen({ i1, i8* } %pair, i32 %sure) #0 {
;>   %1 = alloca i8*, align 8
;>   %2 = alloca i8, align 1
;>   %3 = extractvalue { i1, i8* } %pair, 0
;>   %4 = zext i1 %3 to i8
;>   store volatile i8 %4, i8* %2, align 1
;>   %5 = load volatile i8, i8* %2, align 1
;>   %6 = trunc i8 %5 to i1
;>   %7 = insertvalue { i1, i8* } zeroinitializer, i1 %6, 0
;>   %8 = extractvalue { i1, i8* } %pair, 1
;>   store volatile i8* %8, i8** %1, align 8
;>   %9 = load volatile i8*, i8** %1, align 8
;>   %a = insertvalue { i1, i8* } %7, i8* %9, 1
;>   store i32 %sure, i32* null, align 4
;>   ret { i1, i8* } %a
;> }
;> define void @spins(i8 %until) #1 {
;> entry:
;>   br label %loop
;> loop:
;>   %i = phi i8 [ 0, %entry ], [ %next, %loop ]
;>   call void @llvm.sideeffect()
;>   %next = add i8 %i, 2
;>   %done = icmp eq i8 %next, %until
;>   br i1 %done, label %exit, label %loop
;> exit:
;>   ret void
;> }
;> declare void @llvm.sideeffect() #2
;> attributes #0 = { willreturn }
;> attributes #1 = { nounwind }
;> attributes #2 = { inaccessiblememonly nounwind }
