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

static bool add_passes(PassManager &passes, const MlirPassFlag &flag, raw_ostream &errors) {
    StringRef value(flag.value);
    if (StringRef(flag.name) == MLIR_PASS_PIPELINE) {
        if (value.consume_front("builtin.module("))
            value.consume_back(")");
        return succeeded(parsePassPipeline(value, passes, errors));
    }
    auto report = [&](const Twine &message) {
        errors << message;
        return failure();
    };
    const PassInfo *pass = PassInfo::lookup(flag.name);
    return succeeded(pass ? pass->addToPipeline(passes, value, report)
                          : report(Twine("this build lacks --") + flag.name));
}

PassResult mlir_passes_run(MlirOperation module, const MlirPassFlag *flag, Error *error) {
    auto *operation = static_cast<Operation *>(module.ptr);
    PassManager passes(operation->getName(), PassManager::Nesting::Implicit);
    std::string message;
    llvm::raw_string_ostream errors(message);
    if (!add_passes(passes, *flag, errors)) {
        fail(error, "%s", message.c_str());
        return PASSES_UNKNOWN;
    }
    return succeeded(passes.run(operation)) ? PASSES_RAN : PASSES_FAILED;
}
