; passes: dce

define void @only_effects_stay(ptr %p) {
  %a = load i32, ptr %p
  %b = mul i32 %a, %a
  %c = load volatile i32, ptr %p
  %d = load atomic i32, ptr %p acquire, align 4
  ret void
}
;>   %c = load volatile i32, ptr %p, align 4
;>   %d = load atomic i32, ptr %p acquire, align 4
;>   ret void

define void @untouched(i32 %x) noinline optnone {
  %a = add i32 %x, 1
  ret void
}
;> unchanged
