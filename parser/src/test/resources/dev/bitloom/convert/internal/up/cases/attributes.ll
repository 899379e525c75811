; --- keywords that were replaced
; LLVM release 14
; raise to: 22
declare void @f(i8* nocapture readonly) inaccessiblemem_or_argmemonly writeonly uwtable
; expect: @f(ptr readonly captures(none))
; expect: { memory(argmem: write, inaccessiblemem: write
; expect: uwtable }
; --- an older memory attribute leaves the locations of targets alone
; LLVM release 19
; raise to: 22
declare void @f() memory(read)
; expect: memory(read, target_mem0: none, target_mem1: none)
; --- strings that were replaced
; LLVM release 9
; raise to: 22
define void @f() "no-frame-pointer-elim"="true" "null-pointer-is-valid"="true" "implicit-section-name"="s" {
  call void @g(i8 align 4 0) strictfp
  ret void
}
declare void @g(i8) "no-frame-pointer-elim-non-leaf"
; expect: define void @f() #0 section "s"
; expect: call void @g(i8 0) #2
; expect: #0 = { null_pointer_is_valid "frame-pointer"="all" }
; expect: #1 = { "frame-pointer"="non-leaf" }
; expect: #2 = { nobuiltin }
; note: attributes that do not suit their type
; --- branch protection moves to the functions
; LLVM release 14
; raise to: 22
target triple = "aarch64-linux"
define void @f() { ret void }
define void @g() "sign-return-address"="none" "branch-target-enforcement"="false" { ret void }
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"branch-target-enforcement", i32 1}
!1 = !{i32 1, !"sign-return-address", i32 1}
; expect: define void @g() {
; expect: { "branch-target-enforcement" "sign-return-address"="non-leaf" "sign-return-address-key"="a_key" }
; expect: !{i32 8, !"branch-target-enforcement", i32 2}
