add_shim(read-spirv harness/targets/spirv_to_llvm/shim.cpp harness/targets/shim_parts/llvm_fatal.c
         $<TARGET_OBJECTS:translator_options>)
