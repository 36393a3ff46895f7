define i32 @twice(i32 %0) {
  %2 = trunc i32 %0 to i1
  %3 = zext i1 %2 to i8
  store i8 %3, ptr null, align 1
  ret i32 0
}
