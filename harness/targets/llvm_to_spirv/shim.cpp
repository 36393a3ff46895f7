// Calls the translator's writer, whose signature needs C++ but none of its headers.
#include <llvm-c/Core.h>
#include <sstream>

extern "C" {
#include "harness/targets/shim_parts/llvm_doubts.h"
#include "harness/targets/shim_parts/llvm_gate.h"
}

namespace llvm {
class Module;
// Enables every extension, as --spirv-ext=+all does.
bool writeSpirv(Module *module, std::ostream &binary, std::string &message);
} // namespace llvm

extern "C" void llvm_to_spirv_run(const ToolRequest *request, ToolReply *reply) {
    LLVMContextRef context = LLVMContextCreate();
    if (LLVMModuleRef module = llvm_gate_load(context, request->input, reply)) {
        llvm_doubts_note(module, reply);
        std::ostringstream stream;
        std::string message;
        if (llvm::writeSpirv(reinterpret_cast<llvm::Module *>(module), stream, message)) {
            std::string binary = stream.str();
            tool_output(reply, binary.data(), binary.size());
        } else {
            tool_conclude(reply, VERDICT_UNSUPPORTED, message.c_str());
        }
    }
    LLVMContextDispose(context);
}
