define void @start() {
  %1 = alloca { <4 x half>, ptr }, align 8
  %2 = insertvalue { <4 x half>, ptr } zeroinitializer, ptr %1, 1
  store { <4 x half>, ptr } %2, ptr null, align 8
  ret void
}
