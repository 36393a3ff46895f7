%s6581 = type { i1 }
define i32 @tally() {
  br label %1
1:
  %2 = phi %s6581 [ undef, %0 ]
  ret i32 0
}
