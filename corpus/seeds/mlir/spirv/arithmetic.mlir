// spvhound-settings: --convert-spirv-to-llvm
// Arithmetic, a call and composites in the spirv dialect.
spirv.module Logical GLSL450 {
  spirv.func @scale(%v: vector<4xf32>, %n: i32) -> f32 "None" {
    %two = spirv.Constant 2 : i32
    %doubled = spirv.IMul %n, %two : i32
    %factor = spirv.ConvertSToF %doubled : i32 to f32
    %lane = spirv.CompositeExtract %v[1 : i32] : vector<4xf32>
    %product = spirv.FMul %lane, %factor : f32
    spirv.ReturnValue %product : f32
  }
  spirv.func @run(%v: vector<4xf32>, %n: i32) "Inline" {
    %scaled = spirv.FunctionCall @scale(%v, %n) : (vector<4xf32>, i32) -> f32
    spirv.Return
  }
}
