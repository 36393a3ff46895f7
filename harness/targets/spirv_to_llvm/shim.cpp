// Calls the translator's reader, which takes C++ streams. It needs no LLVM header, so one shim
// serves every version.
#include "harness/targets/shim_parts/translator_options.hpp"

#include <sstream>
#include <string>

extern "C" {
#include "harness/targets/shim_parts/llvm_fatal.h"
}

namespace llvm {
class LLVMContext;
class Module;
bool readSpirv(LLVMContext &context, std::istream &input, Module *&module, std::string &error);
bool readSpirv(LLVMContext &context, const SPIRV::TranslatorOpts &options, std::istream &input,
               Module *&module, std::string &error);
} // namespace llvm

// Returns the module, or NULL with the run concluded.
extern "C" llvm::Module *shim_read_spirv(llvm::LLVMContext *context,
                                         const TranslatorRequest *request, ToolReply *reply) {
    llvm_fatal_watch(reply, false);
    std::shared_ptr<const SPIRV::TranslatorOpts> options;
    if (request->flag_count &&
        !(options = translator::make_options(*request, translator::Direction::TO_LLVM, reply)))
        return nullptr;
    Bytes input = request->input;
    std::istringstream stream(std::string(reinterpret_cast<const char *>(input.data), input.size));
    llvm::Module *module = nullptr;
    std::string error;
    if (options ? llvm::readSpirv(*context, *options, stream, module, error)
                : llvm::readSpirv(*context, stream, module, error))
        return module;
    tool_conclude(reply, VERDICT_REJECTED, error.c_str());
    return nullptr;
}
