# The optimizer has only a C++ API in Debian's release. One shim serves every build, so it may use
# only what all of them export.
add_shim(opt harness/targets/opt/shim.cpp)
