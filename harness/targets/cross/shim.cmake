add_shim(cross harness/targets/cross/shim.cpp)
