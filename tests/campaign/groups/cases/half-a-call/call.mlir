// spvhound-settings: --convert-scf-to-spirv
gpu.module @kernels {
  func.func @s8061(%arg0: i16) -> i16 {
    %0 = ub.poison : i64
    cf.br ^bb1(%0 : i64)
  ^bb1(%1: i64):
    return %arg0 : i16
  }
  gpu.func @sum_rows() {
    %0 = ub.poison : i16
    %1 = func.call @s8061(%0) : (i16) -> i16
    ub.unreachable
  }
}
