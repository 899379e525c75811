; LLVM release 14
; The C library with typed pointers.

@text = constant [4 x i8] c"hi\0A\00"

declare i8* @stpcpy(i8*, i8*)
declare i32 @printf(i8*, ...)

define i8* @copy_and_print(i8* %p) {
  %s = getelementptr [4 x i8], [4 x i8]* @text, i64 0, i64 0
  %r = call i8* @stpcpy(i8* %p, i8* %s)
  call i32 (i8*, ...) @printf(i8* %s)
  ret i8* %r
}
;>   %1 = bitcast i8* %p to i32*
;>   store i32 682344, i32* %1, align 1
;>   %r = getelementptr inbounds i8, i8* %p, i64 3
;>   %2 = call i32 @puts(i8* bitcast ([3 x i8]* @str to i8*))
;>   ret i8* %r
