; --- must have the form anyint (#0)
; LLVM release 22
declare i8 @llvm.ctpop.i8(i16)
define void @f() {
  call i8 @llvm.ctpop.i8(i16 0)
  ret void
}

; --- valid: a name that the release does not know
; LLVM release 11
declare i8 @llvm.smax.i8()
define void @f() {
  call i8 @llvm.smax.i8()
  ret void
}

; --- must be a literal number
; LLVM release 22
declare i8 @llvm.ctlz.i8(i8, i1)
define void @f(i1 %z) {
  call i8 @llvm.ctlz.i8(i8 0, i1 %z)
  ret void
}

; --- even number of bytes
; LLVM release 22
declare i24 @llvm.bswap.i24(i24)
define void @f() {
  call i24 @llvm.bswap.i24(i24 0)
  ret void
}

; --- on an alloca or poison
; LLVM release 22
declare void @llvm.lifetime.end.p0(ptr)
define void @f(ptr %p) {
  call void @llvm.lifetime.end.p0(ptr %p)
  ret void
}

; --- must be a rounding mode
; LLVM release 22
declare half @llvm.experimental.constrained.sqrt.f16(half, metadata, metadata)
define void @f() {
  call half @llvm.experimental.constrained.sqrt.f16(half 0.0, metadata !"up", metadata !"fpexcept.strict")
  ret void
}

; --- lie within the vector
; LLVM release 22
declare <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8>, i64)
define void @f() {
  call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> poison, i64 4)
  ret void
}

; --- with a garbage collector
; LLVM release 22
declare ptr @llvm.gcread(ptr, ptr)
define void @f() {
  call ptr @llvm.gcread(ptr null, ptr null)
  ret void
}

; --- regions must nest
; LLVM release 22
declare token @llvm.experimental.convergence.anchor()
define void @f() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  call void @f() [ "convergencectrl"(token %a) ]
  call void @f() [ "convergencectrl"(token %b) ]
  ret void
}

; --- valid: a heart in each of two nested loops
; LLVM release 22
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
define void @f(i1 %c) convergent {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br label %outer
outer:
  %o = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br label %inner
inner:
  %i = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %o) ]
  call void @f(i1 %c) [ "convergencectrl"(token %i) ]
  br i1 %c, label %inner, label %latch
latch:
  call void @f(i1 %c) [ "convergencectrl"(token %o) ]
  br i1 %c, label %outer, label %done
done:
  ret void
}

; --- only a loop token may take
; LLVM release 22
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
define void @f(i1 %c) convergent {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %left, label %right
left:
  br label %right
right:
  call void @f(i1 %c) [ "convergencectrl"(token %a) ]
  br i1 %c, label %left, label %done
done:
  ret void
}

; --- a loop token must dominate
; LLVM release 22
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
define void @f(i1 %c) convergent {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br label %head
head:
  br label %body
body:
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br i1 %c, label %head, label %done
done:
  ret void
}

; --- must dominate every cycle
; LLVM release 22
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
define void @f(i1 %c) convergent {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br label %outer
outer:
  br label %inner
inner:
  %i = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %done
done:
  ret void
}

; --- dominate every cycle that its token
; LLVM release 22
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()
define void @f(i1 %c) convergent {
entry:
  %a = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %left, label %right
left:
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br label %right
right:
  br i1 %c, label %left, label %done
done:
  ret void
}
