; A block's address follows its function to the new body.
; to: 15 typed
@target = global ptr blockaddress(@jumps, %there)

define void @jumps(ptr %p) {
  %address = load ptr, ptr %p
  indirectbr ptr %address, [label %there]
there:
  ret void
}
;> @target = global i8* blockaddress(@jumps, %there)
;> define void @jumps(i8** %p) {
;>   %address = load i8*, i8** %p, align 8
;>   indirectbr i8* %address, [label %there]
;> there:
;>   ret void
;> }
