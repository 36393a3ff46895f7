// The C API cannot nest a pass under the operation that it needs.
#include <mlir/IR/Operation.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>

extern "C" {
#include "harness/targets/shim_parts/mlir_passes.h"
}

using namespace mlir;

void mlir_passes_register() {
    registerAllPasses();
}

PassResult mlir_passes_run(MlirOperation module, const char *pipeline, Error *error) {
    auto *operation = static_cast<Operation *>(module.ptr);
    PassManager passes(operation->getName(), PassManager::Nesting::Implicit);
    StringRef text(pipeline);
    if (text.consume_front("builtin.module("))
        text.consume_back(")");
    std::string message;
    llvm::raw_string_ostream stream(message);
    if (failed(parsePassPipeline(text, passes, stream))) {
        fail(error, "%s", message.c_str());
        return PASSES_UNKNOWN;
    }
    return succeeded(passes.run(operation)) ? PASSES_RAN : PASSES_FAILED;
}
