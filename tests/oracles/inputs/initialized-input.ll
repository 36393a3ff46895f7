@s7421 = addrspace(7) constant [2 x i8] c"a\00"
define i32 @twice() {
  ret i32 0
}
