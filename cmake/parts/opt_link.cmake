# The optimizer and the linker have only a C++ API in Debian's release. One shim serves every
# build, so it may use only what all of them export.
add_shim(opt harness/shims/opt.cpp)
add_shim(link harness/shims/link.cpp)
