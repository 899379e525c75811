; LLVM release 7
source_filename = "kinds.c"
target triple = "x86_64-unknown-linux-gnu"

@read = global i32 1
@written = internal global i32* null
@both = weak hidden global i32 2
@table = linkonce_odr unnamed_addr constant [2 x i32 (i8*)*] [i32 (i8*)* @method, i32 (i8*)* null], !type !0
@placed = internal global i32 3, section "pinned"
@named = internal global i32 4
@llvm.used = appending global [1 x i8*] [i8* bitcast (i32* @named to i8*)], section "llvm.metadata"
@other_name = alias i32 (), i32 ()* @accesses

declare void @outside(i32*)
declare i1 @llvm.type.test(i8*, metadata)
declare { i8*, i1 } @llvm.type.checked.load(i8*, i32, metadata)
declare void @llvm.assume(i1)

define linkonce_odr i32 @method(i8* %this) unnamed_addr nounwind readnone {
  ret i32 0
}

define i32 @accesses() noinline {
  %a = load i32, i32* @read
  %b = load i32, i32* @both
  store i32 %b, i32* @both
  store i32* null, i32** @written
  ret i32 %a
}

define void @cannot_move() {
  tail call void @outside(i32* @placed)
  %r = call i32 @other_name()
  ret void
}

define void @assembles() {
  call void asm sideeffect "", ""()
  ret void
}

define i1 @guarded(i8* %p) {
  %ok = call i1 @llvm.type.test(i8* %p, metadata !"Function")
  ret i1 %ok
}

define i32 @virtual_call(i32 (i8*, i32)** %table, i8* %this, i32 %x) {
  %bytes = bitcast i32 (i8*, i32)** %table to i8*
  %ok = call i1 @llvm.type.test(i8* %bytes, metadata !"Shape")
  call void @llvm.assume(i1 %ok)
  %slot = getelementptr i32 (i8*, i32)*, i32 (i8*, i32)** %table, i64 1
  %f = load i32 (i8*, i32)*, i32 (i8*, i32)** %slot
  %a = call i32 %f(i8* %this, i32 7)
  %b = call i32 %f(i8* %this, i32 %x)
  ret i32 %b
}

define void @checked_call(i8* %table, i8* %this) {
  %pair = call { i8*, i1 } @llvm.type.checked.load(i8* %table, i32 8, metadata !"Shape")
  %p = extractvalue { i8*, i1 } %pair, 0
  %f = bitcast i8* %p to void (i8*)*
  call void %f(i8* %this)
  ret void
}

!0 = !{i64 0, !"Shape"}
