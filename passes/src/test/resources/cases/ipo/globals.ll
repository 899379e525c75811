; LLVM release 22
; passes: globalopt,constmerge,elim-avail-extern,strip-dead-prototypes
; expect: module
@never_written = internal global i32 7
@never_read = internal global i32 0
@first = private unnamed_addr constant [2 x i8] c"a\00"
@second = private unnamed_addr constant [2 x i8] c"a\00"
declare void @use(ptr, ptr)
declare void @unused()

define available_externally i32 @elsewhere() {
  ret i32 1
}

define i32 @user(i32 %x) {
  store i32 %x, ptr @never_read
  call void @use(ptr @first, ptr @second)
  call void @use(ptr @elsewhere, ptr null)
  %r = load i32, ptr @never_written
  ret i32 %r
}
;> ; LLVM release 22
;> @first = private unnamed_addr constant [2 x i8] c"a\00", align 1
;> declare void @use(ptr, ptr)
;> declare i32 @elsewhere()
;> define i32 @user(i32 %x) {
;>   call void @use(ptr @first, ptr @first)
;>   call void @use(ptr @elsewhere, ptr null)
;>   ret i32 7
;> }
