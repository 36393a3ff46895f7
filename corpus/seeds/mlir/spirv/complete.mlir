// spvhound-settings: --serialize-spirv
// A module that states what it requires, with two views of one buffer and a helper function.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>
    attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @scalars bind(0, 0) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
  spirv.GlobalVariable @pairs bind(0, 0) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xf32>, stride=8> [0])>, StorageBuffer>
  spirv.SpecConstant @limit spec_id(1) = 4.0 : f32
  spirv.func @bound(%x: f32) -> f32 "Inline" {
    %limit = spirv.mlir.referenceof @limit : f32
    %below = spirv.FOrdLessThan %x, %limit : f32
    %least = spirv.Select %below, %x, %limit : i1, f32
    spirv.ReturnValue %least : f32
  }
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %three = spirv.Constant 3 : i32
    %product = spirv.UMulExtended %three, %three : !spirv.struct<(i32, i32)>
    %index = spirv.CompositeExtract %product[0 : i32] : !spirv.struct<(i32, i32)>
    %scalars = spirv.mlir.addressof @scalars : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
    %from = spirv.AccessChain %scalars[%zero, %index] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %from : f32
    %y = spirv.FunctionCall @bound(%x) : (f32) -> f32
    %ones = spirv.Constant dense<1.0> : vector<2xf32>
    %first = spirv.CompositeInsert %x, %ones[0 : i32] : f32 into vector<2xf32>
    %both = spirv.CompositeInsert %y, %first[1 : i32] : f32 into vector<2xf32>
    %pairs = spirv.mlir.addressof @pairs : !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xf32>, stride=8> [0])>, StorageBuffer>
    %to = spirv.AccessChain %pairs[%zero, %three] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xf32>, stride=8> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<vector<2xf32>, StorageBuffer>
    spirv.Store "StorageBuffer" %to, %both : vector<2xf32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
