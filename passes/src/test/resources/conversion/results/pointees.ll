; Pointees follow from uses, through variables, fields, calls and initializers.
; to: 14
%node = type { i32, ptr, ptr }

@text = private constant [3 x i8] c"hi\00"
@names = global [2 x ptr] [ptr @text, ptr null]
@head = global %node { i32 1, ptr @head, ptr @length }
@link = global ptr getelementptr (i8, ptr @head, i64 8)
@alias = alias %node, ptr @head
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

declare ptr @malloc(i64)

define void @start() {
  %new = call ptr @malloc(i64 24)
  store i32 0, ptr %new
  %count = call i32 @length(ptr %new)
  ret void
}

define i32 @length(ptr %list) {
entry:
  %slot = alloca ptr
  store ptr %list, ptr %slot
  %first = load ptr, ptr %slot
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %loop ]
  %value = load i32, ptr %at
  %field = getelementptr %node, ptr %at, i32 0, i32 1
  %next = load ptr, ptr %field
  %done = icmp eq ptr %next, null
  br i1 %done, label %exit, label %loop
exit:
  %method = getelementptr %node, ptr %at, i32 0, i32 2
  %callee = load ptr, ptr %method
  %result = call i32 %callee(ptr %next)
  ret i32 %result
}

define ptr @points_to_itself(ptr %p) {
  store ptr %p, ptr %p
  ret ptr %p
}
;> %node = type { i32, %node*, i32 (%node*)* }
;> @text = private constant [3 x i8] c"hi\00"
;> @names = global [2 x i8*] [i8* getelementptr inbounds ([3 x i8], [3 x i8]* @text, i32 0, i32 0), i8* null]
;> @head = global %node { i32 1, %node* @head, i32 (%node*)* @length }
;> @link = global i8* bitcast (%node** getelementptr (%node, %node* @head, i32 0, i32 1) to i8*)
;> @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @start, i8* null }]
;> @alias = alias %node, %node* @head
;> declare i8* @malloc(i64)
;> define void @start() {
;>   %new = call i8* @malloc(i64 24)
;>   %1 = bitcast i8* %new to %node*
;>   %2 = bitcast i8* %new to i32*
;>   store i32 0, i32* %2, align 4
;>   %count = call i32 @length(%node* %1)
;>   ret void
;> }
;> define i32 @length(%node* %list) {
;> entry:
;>   %slot = alloca %node*, align 8
;>   store %node* %list, %node** %slot, align 8
;>   %first = load %node*, %node** %slot, align 8
;>   br label %loop
;> loop:
;>   %at = phi %node* [ %first, %entry ], [ %next, %loop ]
;>   %0 = getelementptr %node, %node* %at, i32 0, i32 0
;>   %value = load i32, i32* %0, align 4
;>   %field = getelementptr %node, %node* %at, i32 0, i32 1
;>   %next = load %node*, %node** %field, align 8
;>   %done = icmp eq %node* %next, null
;>   br i1 %done, label %exit, label %loop
;> exit:
;>   %method = getelementptr %node, %node* %at, i32 0, i32 2
;>   %callee = load i32 (%node*)*, i32 (%node*)** %method, align 8
;>   %result = call i32 %callee(%node* %next)
;>   ret i32 %result
;> }
;> define i8** @points_to_itself(i8** %p) {
;>   %1 = bitcast i8** %p to i8*
;>   store i8* %1, i8** %p, align 8
;>   ret i8** %p
;> }
