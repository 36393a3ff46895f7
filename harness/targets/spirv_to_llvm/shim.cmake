add_shim(read-spirv harness/targets/spirv_to_llvm/shim.cpp)
