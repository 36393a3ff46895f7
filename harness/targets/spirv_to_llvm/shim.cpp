// Calls the translator's reader, which takes C++ streams. It needs no LLVM header, so one shim
// serves every version.
#include <sstream>
#include <string>

extern "C" {
#include "harness/targets/shim_parts/llvm_fatal.h"
}

namespace llvm {
class LLVMContext;
class Module;
bool readSpirv(LLVMContext &context, std::istream &input, Module *&module, std::string &error);
} // namespace llvm

// Returns the module, or NULL with the run concluded as rejected.
extern "C" llvm::Module *shim_read_spirv(llvm::LLVMContext *context, Bytes input,
                                         ToolReply *reply) {
    llvm_fatal_watch(reply, false);
    std::istringstream stream(std::string(reinterpret_cast<const char *>(input.data), input.size));
    llvm::Module *module = nullptr;
    std::string error;
    if (llvm::readSpirv(*context, stream, module, error))
        return module;
    tool_conclude(reply, VERDICT_REJECTED, error.c_str());
    return nullptr;
}
