%s7781 = type { {} }
define void @blend() {
  %1 = extractvalue [2 x [3 x %s7781]] zeroinitializer, 0, 1
  ret void
}
