# One shim serves every build, so it may use only what all of them export.
add_shim(link harness/targets/link/shim.cpp)
