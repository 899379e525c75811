@pointer = global ptr @taken

declare void @declared()
declare i32 @personality(...)

define void @taken() {
  ret void
}

define weak void @replaceable() {
  ret void
}

define void @variadic(...) {
  ret void
}

define i32 @recursive(i32 %x) {
  %y = call i32 @recursive(i32 1)
  ret i32 %x
}

define i32 @throwing(i32 %x) {
  call void @declared()
  ret i32 %x
}

define i32 @main() personality ptr @personality {
  call void @declared()
  call void @replaceable()
  %a = call i32 @recursive(i32 1)
  %b = invoke i32 @throwing(i32 %a) to label %done unwind label %caught
done:
  ret i32 %b
caught:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}
