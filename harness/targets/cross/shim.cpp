// Parts of the C API let exceptions through, which the stock program catches.
#include <exception>

extern "C" {
#include "harness/exec/tool.h"
}

extern "C" void shim_call_and_catch(void (*function)(void *), void *argument, ToolReply *reply) {
    try {
        function(argument);
    } catch (const std::exception &exception) {
        tool_conclude(reply, VERDICT_REJECTED, exception.what());
    }
}
