// Calls the translator's writer, whose signature needs C++ but none of its headers.
#include "harness/targets/shim_parts/translator_options.hpp"

#include <llvm-c/Core.h>
#include <sstream>

extern "C" {
#include "harness/targets/shim_parts/llvm_doubts.h"
#include "harness/targets/shim_parts/llvm_gate.h"
}

namespace llvm {
class Module;
bool writeSpirv(Module *module, std::ostream &binary, std::string &message);
bool writeSpirv(Module *module, const SPIRV::TranslatorOpts &options, std::ostream &binary,
                std::string &message);
} // namespace llvm

static void write(llvm::Module *module, const TranslatorRequest &request, ToolReply *reply) {
    std::shared_ptr<const SPIRV::TranslatorOpts> options;
    if (request.flag_count &&
        !(options = translator::make_options(request, translator::Direction::TO_SPIRV, reply)))
        return;
    std::ostringstream stream;
    std::string message;
    if (options ? llvm::writeSpirv(module, *options, stream, message)
                : llvm::writeSpirv(module, stream, message)) {
        std::string binary = stream.str();
        tool_output(reply, binary.data(), binary.size());
    } else {
        tool_conclude(reply, VERDICT_UNSUPPORTED, message.c_str());
    }
}

extern "C" void shim_write_spirv(const TranslatorRequest *request, ToolReply *reply) {
    LLVMContextRef context = LLVMContextCreate();
    if (LLVMModuleRef module = llvm_gate_load(context, request->input, reply)) {
        llvm_doubts_note(module, reply);
        write(reinterpret_cast<llvm::Module *>(module), *request, reply);
    }
    LLVMContextDispose(context);
}
