// The LLVM IR mutators, as a service. They use the LLVM of the build that is being fuzzed, so it
// can read whatever they write.
#include "harness/target.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/shared/debian_builds.h"

const Target target_llvm_mutator = {
    .name = "llvm-mutator",
    .summary = "mutates and shrinks LLVM IR",
    .internal = true,
    .family = "translator",
    .system_builds = DEBIAN_TRANSLATORS,
    .libraries = {"libLLVMSPIRVLib.so.%v*"},
    .shim = "shim-llvm-mutator.so",
    .install_hint = "apt install llvm-22-dev, then build again",
    .language = LANGUAGE_LLVM,
    .open = shim_entry_open_mutator,
    .run = shim_entry_run,
};
