declare i32 @puts(ptr)
declare i32 @llvm.ctpop.i32(i32)

define void @on_call(ptr %name) {
  call i32 @puts(ptr %name)
  ret void
}

define i32 @"count bits"(i32 %x) {
  %bits = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %bits
}

define i32 @apply(ptr %f) {
  %result = call i32 %f(i32 0)
  ret i32 %result
}

define i32 @main() {
  call i32 @"count bits"(i32 7)
  call i32 @"count bits"(i32 8)
  %status = call i32 @apply(ptr @"count bits")
  ret i32 %status
}
