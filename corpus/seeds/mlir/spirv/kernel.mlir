// spvhound-settings: --serialize-spirv
// A kernel with physical addresses.
spirv.module Physical64 OpenCL requires #spirv.vce<v1.3, [Kernel, Addresses, Linkage, Int8, Int16, Int64, Float16, Float64], []> {
  spirv.func @fill(%to: !spirv.ptr<i32, CrossWorkgroup>, %word: i32) "None" {
    spirv.Store "CrossWorkgroup" %to, %word : i32
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @fill
}
