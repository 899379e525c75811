; LLVM release 12
source_filename = "back\\slash"

%0 = type { i32 }

$c = comdat noduplicates

@s = global [2 x i8] c"\\\22", comdat($c)
@g = global %0 zeroinitializer

@a = alias i8, bitcast (%0* @g to i8*)

define <2 x i8> @f(i1 %0, <2 x i8> %v) {
  br i1 %0, label %2, label %"x y"

2:                                                ; preds = %1
  br label %"x y"

"x y":                                            ; preds = %2, %1
  %s = shufflevector <2 x i8> %v, <2 x i8> <i8 1, i8 1>, <2 x i32> <i32 undef, i32 2>
  ret <2 x i8> %s

3:                                                ; No predecessors!
  unreachable
}
