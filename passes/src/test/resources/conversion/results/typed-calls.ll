; Attributes fix pointees, and intrinsics spell theirs. An invoke's result is cast on its own edge.
; to: 8
%pair = type { i64, ptr }

@type_info = external constant ptr

declare i32 @personality(...)
declare ptr @make()
declare void @fill(ptr sret(%pair), ...)

define i32 @unwinds(i1 %c, ptr %given) personality ptr @personality {
entry:
  store i32 0, ptr %given
  br i1 %c, label %call, label %join
call:
  %made = invoke ptr @make() to label %join unwind label %pad
join:
  %p = phi ptr [ %given, %entry ], [ %made, %call ]
  %v = getelementptr [2 x i32], ptr %p, i64 0, i64 1
  ret i32 0
pad:
  %caught = landingpad { ptr, i32 } catch ptr @type_info
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @type_info)
  ret i32 %id
}

define <2 x float> @intrinsics(ptr %p, <2 x i1> %mask, ...) {
  %out = alloca %pair
  call void @llvm.lifetime.start.p0(ptr %out)
  call void (ptr, ...) @fill(ptr sret(%pair) %out, ptr byval(i32) %p)
  call void @llvm.va_start.p0(ptr %out)
  call void asm "", "=*m"(ptr elementtype(i16) %p)
  %lanes = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 4 %p, <2 x i1> %mask, <2 x float> poison)
  ret <2 x float> %lanes
}

define { ptr, i1 } @aggregates(ptr %p, ptr %old) {
  store i32 0, ptr %old
  %result = cmpxchg ptr %p, ptr %old, ptr null monotonic acquire
  ret { ptr, i1 } %result
}
;> %pair = type { i64, i8* }
;> @type_info = external constant i8*
;> declare i32 @personality(...)
;> declare i8* @make()
;> declare void @fill(%pair* sret, ...)
;> define i32 @unwinds(i1 %c, [2 x i32]* %given) personality i8* bitcast (i32 (...)* @personality to i8*) {
;> entry:
;>   %0 = getelementptr [2 x i32], [2 x i32]* %given, i32 0, i32 0
;>   store i32 0, i32* %0, align 4
;>   br i1 %c, label %call, label %join
;> call:
;>   %made = invoke i8* @make()
;>           to label %1 unwind label %pad
;> ; <label>:1:
;>   %2 = bitcast i8* %made to [2 x i32]*
;>   br label %join
;> join:
;>   %p = phi [2 x i32]* [ %given, %entry ], [ %2, %1 ]
;>   %v = getelementptr [2 x i32], [2 x i32]* %p, i64 0, i64 1
;>   ret i32 0
;> pad:
;>   %caught = landingpad { i8*, i32 }
;>           catch i8* bitcast (i8** @type_info to i8*)
;>   %id = call i32 @llvm.eh.typeid.for(i8* bitcast (i8** @type_info to i8*))
;>   ret i32 %id
;> }
;> define <2 x float> @intrinsics(i8* %p, <2 x i1> %mask, ...) {
;>   %out = alloca %pair, align 8
;>   %1 = bitcast i8* %p to <2 x float>*
;>   %2 = bitcast i8* %p to i16*
;>   %3 = bitcast i8* %p to i32*
;>   %4 = bitcast %pair* %out to i8*
;>   call void @llvm.lifetime.start.p0i8(i64 16, i8* %4)
;>   call void (%pair*, ...) @fill(%pair* sret %out, i32* byval %3)
;>   call void @llvm.va_start(i8* %4)
;>   call void asm "", "=*m"(i16* %2)
;>   %lanes = call <2 x float> @llvm.masked.load.v2f32.p0v2f32(<2 x float>* %1, i32 4, <2 x i1> %mask, <2 x float> undef)
;>   ret <2 x float> %lanes
;> }
;> define { i8*, i1 } @aggregates(i32** %p, i32* %old) {
;>   store i32 0, i32* %old, align 4
;>   %result = cmpxchg i32** %p, i32* %old, i32* null acquire acquire
;>   %1 = extractvalue { i32*, i1 } %result, 0
;>   %2 = bitcast i32* %1 to i8*
;>   %3 = insertvalue { i8*, i1 } undef, i8* %2, 0
;>   %4 = extractvalue { i32*, i1 } %result, 1
;>   %5 = insertvalue { i8*, i1 } %3, i1 %4, 1
;>   ret { i8*, i1 } %5
;> }
;> declare i32 @llvm.eh.typeid.for(i8*) #0
;> declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture) #1
;> declare void @llvm.va_start(i8*) #2
;> declare <2 x float> @llvm.masked.load.v2f32.p0v2f32(<2 x float>*, i32, <2 x i1>, <2 x float>) #3
;> attributes #0 = { nounwind readnone }
;> attributes #1 = { argmemonly nounwind }
;> attributes #2 = { nounwind }
;> attributes #3 = { argmemonly nounwind readonly }
