// spvhound-settings: --convert-spirv-to-llvm
// A structured selection and a structured loop.
spirv.module Logical GLSL450 {
  spirv.func @count(%limit: i32, %reset: i1) "None" {
    %one = spirv.Constant 1 : i32
    %slot = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.mlir.selection {
      spirv.BranchConditional %reset, ^then, ^end
    ^then:
      spirv.Store "Function" %slot, %one : i32
      spirv.Branch ^end
    ^end:
      spirv.mlir.merge
    }
    spirv.mlir.loop {
      spirv.Branch ^header(%one : i32)
    ^header(%index: i32):
      %again = spirv.SLessThan %index, %limit : i32
      spirv.BranchConditional %again, ^continue, ^end
    ^continue:
      %next = spirv.IAdd %index, %one : i32
      spirv.Branch ^header(%next : i32)
    ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
