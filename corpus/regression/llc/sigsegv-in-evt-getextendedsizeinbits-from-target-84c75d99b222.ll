define spir_func <4 x i256> @f() {
  ret <4 x i256> zeroinitializer
}
