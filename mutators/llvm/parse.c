#include "mutators/llvm/parse.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>

LLVMModuleRef llvm_parse(LLVMContextRef context, Bytes input, Error *error) {
    LLVMMemoryBufferRef source =
        LLVMCreateMemoryBufferWithMemoryRangeCopy((const char *)input.data, input.size, "input");
    LLVMModuleRef module = NULL;
    char *message = NULL;
    if (!LLVMParseIRInContext(context, source, &module, &message))
        return module;
    fail(error, "%s", message);
    LLVMDisposeMessage(message);
    return NULL;
}
