// spvhound-settings: --convert-spirv-to-llvm
// An entry point that updates a buffer.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, StorageBuffer>
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i32
    %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, StorageBuffer>
    %cell = spirv.AccessChain %data[%one, %one] : !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %old = spirv.Load "StorageBuffer" %cell : f32
    %new = spirv.GL.Sqrt %old : f32
    spirv.Store "StorageBuffer" %cell, %new : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 4, 1, 1
}
