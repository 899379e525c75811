; There is no library to fall back on, so no operation is brought in that might need one.
target triple = "nvptx64-nvidia-cuda"

define double @quotient(double %x) {
  %s = call fast double @llvm.sin.f64(double %x)
  %c = call fast double @llvm.cos.f64(double %x)
  %r = fdiv fast double %c, %s
  ret double %r
}
;> unchanged
