; LLVM release 7
source_filename = "profile.c"
target triple = "x86_64-unknown-linux-gnu"

declare void @often()
declare void @sometimes()
declare void @never()

define void @f(i1 %more, i1 %odd, void ()* %g) !prof !10 {
entry:
  call void @sometimes()
  br label %loop
loop:
  call void @often()
  call void %g(), !prof !13
  br i1 %more, label %loop, label %after, !prof !11
after:
  br i1 %odd, label %rare, label %out, !prof !12
rare:
  call void @never()
  br label %out
out:
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !1}
!1 = !{!2, !3, !4, !5, !6, !7, !8, !9}
!2 = !{!"ProfileFormat", !"InstrProf"}
!3 = !{!"TotalCount", i64 50000}
!4 = !{!"MaxCount", i64 9000}
!5 = !{!"MaxInternalCount", i64 9000}
!6 = !{!"MaxFunctionCount", i64 30}
!7 = !{!"NumCounts", i64 9}
!8 = !{!"NumFunctions", i64 2}
!9 = !{!"DetailedSummary", !14}
!10 = !{!"function_entry_count", i64 30}
!11 = !{!"branch_weights", i32 299, i32 1}
!12 = !{!"branch_weights", i32 1, i32 2999}
!13 = !{!"VP", i32 0, i64 9000, i64 1234567, i64 8900, i64 7654321, i64 100}
!14 = !{!15, !16}
!15 = !{i32 990000, i64 500, i32 3}
!16 = !{i32 999999, i64 2, i32 8}
