#include "harness/targets/shared/optimizer_causes.h"

#include "base/text.h"

const char *cause_in_any_pass(const Observation *observation, const char *message) {
    if (bytes_hold(observation->input, "NonSemantic.Shader.DebugInfo") &&
        TEXT_CONTAINS_ANY(message, "DebugNoLine", "All OpVariable instructions"))
        return "the writer puts DebugNoLine where only OpNoLine may stand";
    // It may reach a load through OpPhi or OpSelect, but not directly.
    if (strstr(message, "is not a logical pointer"))
        return "a null or undefined pointer is forwarded";
    // Whichever pass first asks for a void type gets a second one.
    if (strstr(message, "Duplicate non-aggregate type") && strstr(message, "TypeVoid"))
        return "the type manager does not find the void type";
    return NULL;
}
