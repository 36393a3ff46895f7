if(TARGET llvm_ir)
  add_ir_shim(llvm-to-spirv llvm_ir harness/targets/llvm_to_spirv/shim.cpp
              $<TARGET_OBJECTS:translator_options>)
endif()
