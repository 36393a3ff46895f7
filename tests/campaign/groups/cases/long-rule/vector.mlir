// spvhound-settings: --convert-vector-to-spirv
gpu.module @kernels {
  gpu.func @sum_rows(%arg0: index, %arg1: vector<1xindex>) {
    %0 = vector.insert %arg0, %arg1 [0] : index into vector<1xindex>
    gpu.return
  }
}
