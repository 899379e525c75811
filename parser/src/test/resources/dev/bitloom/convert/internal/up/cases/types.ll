; --- pointers become opaque, and their pointees move into attributes
; LLVM release 8
; raise to: 22
%list = type { i32, %list* }
@head = global %list { i32 1, %list* @head }
@first = global i8* bitcast (i32* getelementptr (%list, %list* @head, i32 0, i32 0) to i8*)
@target = global i8* blockaddress(@f, %end)
@other = alias %list, %list* @head
declare void @g(%list* sret, i64* byval)
define void @f(i64* %p) {
  call void @g(%list* sret @head, i64* byval %p)
  %r = call i8 asm "", "=r,=*m,r,~{memory}"(i64* %p, i64* %p)
  br label %end
end:
  ret void
}
; expect: %list = type { i32, ptr }
; expect: @first = global ptr @head
; expect: @target = global ptr blockaddress(@f, %end)
; expect: @other = alias %list, ptr @head
; expect: declare void @g(ptr sret(%list), ptr byval(i64))
; expect: call void @g(ptr sret(%list) @head, ptr byval(i64) %p)
; expect: (ptr elementtype(i64) %p, ptr %p)
; --- typed pointers stay on request
; LLVM release 14
; raise to: 15
; keep: typed pointers
declare void @f(i8*)
; expect: declare void @f(i8*)
; --- x86_mmx becomes a vector
; LLVM release 19
; raise to: 22
define x86_mmx @f(i64 %x) {
  %m = bitcast i64 %x to x86_mmx
  ret x86_mmx %m
}
; expect: bitcast i64 %x to <1 x i64>
; --- inrange on an index is dropped
; LLVM release 18
; raise to: 22
@table = external global { [4 x ptr] }
@entry = global ptr getelementptr ({ [4 x ptr] }, ptr @table, i32 0, inrange i32 0, i32 2)
; expect: ptr @table, i32 0, i32 0, i32 2)
; note: dropped inrange
; --- alignments are stated
; LLVM release 10
; raise to: 14
target datalayout = "i64:32:64"
define void @f() {
  %a = alloca i64
  store i64 0, i64* %a
  %old = atomicrmw add i64* %a, i64 1 monotonic
  ret void
}
; expect: alloca i64, align 8
; expect: i64* %a, align 4
; expect: monotonic, align 8
; --- callbr marks its targets in the constraints
; LLVM release 14
; raise to: 22
define void @f(i8 %x) {
  callbr void asm "", "r,X,~{memory}"(i8 %x, i8* blockaddress(@f, %out)) to label %on [label %out]
on:
  ret void
out:
  ret void
}
; expect: callbr void asm "", "r,!X,~{memory}"(i8 %x)
; --- constructors gain a field
; LLVM release 8
; raise to: 14
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 5, void ()* @f }]
declare void @f()
; expect: { i32 5, void ()* @f, i8* null }
