// spvhound-settings: --convert-vector-to-spirv --convert-tensor-to-spirv --convert-arith-to-spirv --convert-func-to-spirv --convert-cf-to-spirv
// Vectors, a constant table, a call and a branch.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @lanes(%v: vector<4xf32>, %x: f32) -> f32 {
    %all = vector.broadcast %x : f32 to vector<4xf32>
    %mixed = vector.shuffle %v, %all [0, 5, 2, 7] : vector<4xf32>, vector<4xf32>
    %put = vector.insert %x, %mixed[1] : f32 into vector<4xf32>
    %fused = vector.fma %put, %v, %all : vector<4xf32>
    %bits = vector.bitcast %fused : vector<4xf32> to vector<4xi32>
    %lane = vector.extract %bits[3] : i32 from vector<4xi32>
    %total = vector.reduction <add>, %fused : vector<4xf32> into f32
    return %total : f32
  }
  func.func @choose(%i: index, %v: vector<4xf32>, %early: i1) -> f32 {
    %table = arith.constant dense<[0.5, 1.5, 2.5]> : tensor<3xf32>
    %entry = tensor.extract %table[%i] : tensor<3xf32>
    cf.cond_br %early, ^done(%entry : f32), ^more
  ^more:
    %total = func.call @lanes(%v, %entry) : (vector<4xf32>, f32) -> f32
    cf.br ^done(%total : f32)
  ^done(%result: f32):
    return %result : f32
  }
}
