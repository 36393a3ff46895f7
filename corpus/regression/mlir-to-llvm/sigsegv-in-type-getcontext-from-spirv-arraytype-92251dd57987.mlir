// spvhound-settings: --convert-spirv-to-llvm
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @s9614 : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x !spirv.ptr<i32, StorageBuffer>> [16])>, Output>
}
