// spvhound-settings: --convert-math-to-spirv --convert-index-to-spirv --convert-complex-to-spirv --convert-ub-to-spirv --convert-arith-to-spirv
// Scalar arithmetic of several dialects, and casts between widths.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @integers(%a: i32, %b: i32, %small: i8, %bit: i1) -> i64 {
    %seven = arith.constant 7 : i32
    %sum = arith.addi %a, %seven : i32
    %rest = arith.remsi %sum, %b : i32
    %low, %high = arith.mului_extended %rest, %a : i32
    %less = arith.cmpi ult, %low, %high : i32
    %either = arith.xori %less, %bit : i1
    %byte = arith.extsi %small : i8 to i32
    %zeros = math.ctlz %byte : i32
    %chosen = arith.select %either, %zeros, %sum : i32
    %wide = arith.extui %chosen : i32 to i64
    return %wide : i64
  }
  func.func @floats(%x: f32, %y: f32, %z: complex<f32>) -> f16 {
    %real = complex.re %z : complex<f32>
    %power = math.powf %x, %real : f32
    %rounded = math.round %power : f32
    %signed = math.copysign %rounded, %y : f32
    %any = ub.poison : f32
    %larger = arith.maximumf %signed, %any : f32
    %half = arith.truncf %larger : f32 to f16
    return %half : f16
  }
  func.func @indexes(%i: index, %j: index) -> i32 {
    %quotient = index.ceildivs %i, %j
    %least = index.minu %quotient, %j
    %word = index.casts %least : index to i32
    return %word : i32
  }
}
