; LLVM release 22
; --- everything may be used before it is defined
%outer = type { %inner }
%inner = type { ptr addrspace(2) }
@v = global %outer { %inner { ptr addrspace(2) @second } }, comdat($group), !note !4000000000
@second = alias i8, getelementptr (i8, ptr addrspace(2) @first, i32 1)
@first = alias i8, addrspacecast (ptr @v to ptr addrspace(2))
declare !note !{ptr @v} void @f() #7
$group = comdat largest
attributes #7 = { cold align=16 "k"="v" }
!4000000000 = !{}
; expect: $group = comdat largest
; expect: @v = global %outer { %inner { ptr addrspace(2) @second } }, comdat($group), !note !0
; expect: @second = alias i8, getelementptr (i8, ptr addrspace(2) @first, i32 1)
; expect: declare !note !1 void @f() #0 align 16
; expect: attributes #0 = { cold "k"="v" }
; --- properties
target datalayout = "P1-G3"
module asm "nop"
module asm "ret"
@0 = weak_odr protected thread_local(localexec) local_unnamed_addr addrspace("G") externally_initialized global i8 0, align 2, section "s", code_model "large", no_sanitize_address "k"
@5 = external dso_preemptable default dllimport constant i8
declare cc9 void @f()
declare riscv_vls_cc(128) void @g() gc "shadow-stack"
; expect: module asm "nop"
; expect: module asm "ret"
; expect: @0 = weak_odr protected thread_local(localexec) local_unnamed_addr addrspace(3) externally_initialized global i8 0, section "s", code_model "large", no_sanitize_address, align 2 #0
; expect: @1 = external dllimport constant i8
; expect: declare coldcc void @f() addrspace(1)
; expect: declare riscv_vls_cc(128) void @g() addrspace(1) gc "shadow-stack"
; --- attributes with values
declare range(i8 -1, 5) i8 @f(ptr align(4) captures(address, ret: provenance) initializes((0, 4), (8, 9)), float nofpclass(nan pinf), i32) uwtable(sync) vscale_range(2) allocsize(2) memory(read, argmem : write)
; expect: range(i8 -1, 5) i8 @f(ptr align 4 captures(address, ret: provenance) initializes((0, 4), (8, 9)), float nofpclass(nan pinf), i32)
; expect: { allocsize(2) memory(read, argmem: write) uwtable(sync) vscale_range(2,2) }
; --- old spellings
declare i8* @f(i32 addrspace(1)* nocapture, void (i8)*) argmemonly readonly
; expect: declare ptr @f(ptr addrspace(1) captures(none), ptr)
; expect: { memory(argmem: read) }
; --- a summary is read, and use-list orders are dropped with a note
define i8 @f(i8 %x) {
  %y = add i8 %x, %x
  ret i8 %y
  uselistorder i8 %x, { 1, 0 }
}
^0 = module: (path: "a).o", hash: (0, 0, 0, 0, 0))
^1 = blockcount: 1
; expect: %y = add i8 %x, %x
; note: use-list order (1 directives)
