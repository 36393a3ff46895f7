@s5293 = global [2 x { i16 }] [{ i16 } { i16 1 }, { i16 } undef]
define i32 @tally() {
  ret i32 0
}
