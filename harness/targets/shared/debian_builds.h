// The system builds that several targets share. Debian's SPIRV-Tools is static, so spvhound's own
// build links that one into a folder.
#pragma once

#define DEBIAN_BUILD(version)                                                                      \
    { (version), "/usr/lib/x86_64-linux-gnu", "/usr/bin" }
#define DEBIAN_TRANSLATORS                                                                         \
    { DEBIAN_BUILD("14"), DEBIAN_BUILD("15") }
#define DEBIAN_LLVM                                                                                \
    {                                                                                              \
        { "22", "/usr/lib/llvm-22/lib", "/usr/lib/llvm-22/bin" }                                   \
    }
