if(HAS_LLVM_CXX)
  add_ir_shim(llc llvm_ir harness/targets/llc/shim.cpp)
  target_compile_definitions(shim-llc PRIVATE NDEBUG) # as the library is
endif()
