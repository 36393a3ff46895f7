target triple = "spir64-unknown-unknown"
define spir_func void @f.1() {
  %1 = select i1 false, <3 x float> zeroinitializer, <3 x float> zeroinitializer
  ret void
}
