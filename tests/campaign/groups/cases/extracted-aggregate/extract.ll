%struct.S = type { { float, i32, i64 }, i32 }
define i32 @tally() {
  %1 = extractvalue %struct.S zeroinitializer, 0
  %2 = extractvalue { float, i32, i64 } %1, 2
  store { float, i32, i64 } %1, ptr null, align 4
  ret i32 0
}
