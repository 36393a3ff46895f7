target triple = "spir64-unknown-unknown"
define spir_func void @f(i1 %which, target("spirv.Sampler") %a, target("spirv.Sampler") %b) {
  %chosen = select i1 %which, target("spirv.Sampler") %a, target("spirv.Sampler") %b
  ret void
}
