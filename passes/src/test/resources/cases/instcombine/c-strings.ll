; Calls of the C library for strings, memory and output.
target datalayout = "e-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@loom = constant [5 x i8] c"loom\00"
@look = constant [5 x i8] c"look\00"
@om = constant [3 x i8] c"om\00"
@open = constant [2 x i8] c"ab"
@weak = weak constant [2 x i8] c"a\00"
@line = constant [4 x i8] c"%s\0A\00"
@percent = constant [7 x i8] c"%s%c%%\00"
@hex = constant [7 x i8] c" -0x1f\00"
@huge = constant [11 x i8] c"2147483648\00"

declare i64 @strlen(ptr)
declare i64 @strnlen(ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strrchr(ptr, i32)
declare ptr @memchr(ptr, i32, i64)
declare ptr @memrchr(ptr, i32, i64)
declare ptr @strstr(ptr, ptr)
declare i64 @strcspn(ptr, ptr)
declare i32 @strspn(ptr, ptr)
declare ptr @stpcpy(ptr, ptr)
declare ptr @strncpy(ptr, ptr, i64)
declare i64 @strlcpy(ptr, ptr, i64)
declare ptr @memccpy(ptr, ptr, i32, i64)
declare ptr @__strcpy_chk(ptr, ptr, i64)
declare ptr @__memset_chk(ptr, i32, i64, i64)
declare i32 @printf(ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare i32 @atoi(ptr)
declare i64 @strtol(ptr, ptr, i32)
declare i32 @isdigit(i32)

define i64 @length() {
  %r = call i64 @strlen(ptr @loom)
  ret i64 %r
}
;>   ret i64 4

define i64 @no_terminator() {
  %r = call i64 @strlen(ptr @open)
  ret i64 %r
}
;> unchanged

define i64 @linker_may_replace_the_text() {
  %r = call i64 @strlen(ptr @weak)
  ret i64 %r
}
;> unchanged

define i64 @call_is_nobuiltin() {
  %r = call i64 @strlen(ptr @loom) nobuiltin
  ret i64 %r
}
;>   %r = call i64 @strlen(ptr @loom) #5
;>   ret i64 %r

define i64 @caller_has_no_builtins() "no-builtins" {
  %r = call i64 @strlen(ptr @loom)
  ret i64 %r
}
;> unchanged

define i64 @caller_lacks_this_builtin() "no-builtin-strlen" {
  %r = call i64 @strlen(ptr @loom)
  ret i64 %r
}
;> unchanged

define i32 @wrong_prototype() {
  %r = call i32 @strspn(ptr @loom, ptr @look)
  ret i32 %r
}
;> unchanged

; Nothing is assumed inside the library itself.
define ptr @strcpy(ptr %to, ptr %from) {
  %r = call ptr @stpcpy(ptr %to, ptr @loom)
  ret ptr %to
}
;> unchanged

define i64 @length_of_rest(i64 %i) {
  %p = getelementptr i8, ptr @loom, i64 %i
  %r = call i64 @strlen(ptr %p)
  ret i64 %r
}
;>   %r = sub i64 4, %i
;>   ret i64 %r

define i1 @is_empty(ptr %p) {
  %n = call i64 @strlen(ptr %p)
  %r = icmp eq i64 %n, 0
  ret i1 %r
}
;>   %1 = load i8, ptr %p, align 1
;>   %r = icmp eq i8 %1, 0
;>   ret i1 %r

define i64 @bounded_length(i64 %n) {
  %r = call i64 @strnlen(ptr @loom, i64 %n)
  ret i64 %r
}
;>   %r = call i64 @llvm.umin.i64(i64 %n, i64 4)
;>   ret i64 %r

define i32 @order() {
  %r = call i32 @strcmp(ptr @look, ptr @loom)
  ret i32 %r
}
;>   ret i32 -1

define i32 @order_of_prefixes(i64 %n) {
  %r = call i32 @strncmp(ptr @loom, ptr @look, i64 %n)
  ret i32 %r
}
;>   %1 = icmp ugt i64 %n, 3
;>   %r = zext i1 %1 to i32
;>   ret i32 %r

define i1 @equal_words(ptr align 4 %p) {
  %c = call i32 @memcmp(ptr %p, ptr @loom, i64 4)
  %r = icmp eq i32 %c, 0
  ret i1 %r
}
;>   %1 = load i32, ptr %p, align 4
;>   %r = icmp eq i32 %1, 1836019564
;>   ret i1 %r

define ptr @first_of_char() {
  %r = call ptr @strchr(ptr @loom, i32 367)
  ret ptr %r
}
;>   ret ptr getelementptr inbounds (i8, ptr @loom, i64 1)

define ptr @last_of_char() {
  %r = call ptr @strrchr(ptr @loom, i32 111)
  ret ptr %r
}
;>   ret ptr getelementptr inbounds (i8, ptr @loom, i64 2)

define ptr @first_within(i64 %n) {
  %r = call ptr @memchr(ptr @loom, i32 109, i64 %n)
  ret ptr %r
}
;>   %1 = icmp ugt i64 %n, 3
;>   %r = select i1 %1, ptr getelementptr inbounds (i8, ptr @loom, i64 3), ptr null
;>   ret ptr %r

define ptr @last_within() {
  %r = call ptr @memrchr(ptr @loom, i32 111, i64 2)
  ret ptr %r
}
;>   ret ptr getelementptr inbounds (i8, ptr @loom, i64 1)

define ptr @substring() {
  %r = call ptr @strstr(ptr @loom, ptr @om)
  ret ptr %r
}
;>   ret ptr getelementptr inbounds (i8, ptr @loom, i64 2)

define i64 @span() {
  %r = call i64 @strcspn(ptr @loom, ptr @om)
  ret i64 %r
}
;>   ret i64 1

define ptr @copy_to_end(ptr %p) {
  %r = call ptr @stpcpy(ptr %p, ptr @loom)
  ret ptr %r
}
;>   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @loom, i64 5, i1 false)
;>   %r = getelementptr inbounds i8, ptr %p, i64 4
;>   ret ptr %r

define ptr @padding_stays_a_call(ptr %p) {
  %r = call ptr @strncpy(ptr %p, ptr @om, i64 9)
  ret ptr %r
}
;> unchanged

define i64 @cut_copy(ptr %p) {
  %r = call i64 @strlcpy(ptr %p, ptr @loom, i64 4)
  ret i64 %r
}
;>   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @loom, i64 3, i1 false)
;>   %1 = getelementptr inbounds i8, ptr %p, i64 3
;>   store i8 0, ptr %1, align 1
;>   ret i64 4

define ptr @copy_through_char(ptr %p) {
  %r = call ptr @memccpy(ptr %p, ptr @loom, i32 111, i64 5)
  ret ptr %r
}
;>   store i16 28524, ptr %p, align 1
;>   %r = getelementptr inbounds i8, ptr %p, i64 2
;>   ret ptr %r

define ptr @check_passes(ptr %p) {
  %r = call ptr @__strcpy_chk(ptr %p, ptr @loom, i64 5)
  ret ptr %r
}
;>   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @loom, i64 5, i1 false)
;>   ret ptr %p

define ptr @check_fails(ptr %p) {
  %r = call ptr @__strcpy_chk(ptr %p, ptr @loom, i64 4)
  ret ptr %r
}
;> unchanged

define ptr @room_is_unknown(ptr %p, i64 %n) {
  %r = call ptr @__memset_chk(ptr %p, i32 257, i64 %n, i64 -1)
  ret ptr %r
}
;>   call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)
;>   ret ptr %p

define void @print_line(ptr %p) {
  call i32 (ptr, ...) @printf(ptr @line, ptr %p)
  ret void
}
;>   %1 = call i32 @puts(ptr %p)
;>   ret void

define i32 @count_is_used(ptr %p) {
  %r = call i32 (ptr, ...) @printf(ptr @line, ptr %p)
  ret i32 %r
}
;> unchanged

define i32 @cut_format(ptr %p) {
  %r = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %p, i64 4, ptr @percent, ptr @om, i32 33)
  ret i32 %r
}
;>   store i32 2190703, ptr %p, align 1
;>   ret i32 4

define i64 @number() {
  %r = call i64 @strtol(ptr @hex, ptr null, i32 0)
  ret i64 %r
}
;>   ret i64 -31

define i32 @number_out_of_range() {
  %r = call i32 @atoi(ptr @huge)
  ret i32 %r
}
;> unchanged

define i32 @digit(i32 %c) {
  %r = call i32 @isdigit(i32 %c)
  ret i32 %r
}
;>   %1 = add i32 %c, -48
;>   %2 = icmp ult i32 %1, 10
;>   %r = zext i1 %2 to i32
;>   ret i32 %r
