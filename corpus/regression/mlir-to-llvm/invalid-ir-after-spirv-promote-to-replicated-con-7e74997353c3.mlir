// spvhound-settings: --spirv-promote-to-replicated-constants
spirv.module Physical32 OpenCL {
  spirv.SpecConstant @s2205.part = 1.000000e+00 : f16
  spirv.SpecConstantComposite @s2205 (@s2205.part, @s2205.part, @s2205.part) : !spirv.struct<(f16, f16, f16)>
  spirv.func @scale() "Const" {
    %0 = spirv.mlir.referenceof @s2205 : !spirv.struct<(f16, f16, f16)>
    spirv.Return
  }
}
