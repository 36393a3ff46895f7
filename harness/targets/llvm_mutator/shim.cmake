if(TARGET llvm_ir)
  add_ir_shim(llvm-mutator llvm_ir harness/targets/shim_parts/mutator_service.c)
endif()
