#include "harness/exec/shim_entry.h"
#include "harness/targets/spirv_to_mlir/spirv_to_mlir.h"

static MlirProcessBinary *process;

bool spirv_to_mlir_open(const ToolLibrary *library, Error *error) {
    return shim_fits_llvm(library, error) &&
           tool_bind(library, "mlir_process_binary", &process, error);
}

void spirv_to_mlir_run(const ToolRequest *request, ToolReply *reply) {
    process(request, spirv_to_mlir_structurizes(request->settings), reply);
}
