#include "harness/targets/shared/optimizer_causes.h"

#include "base/text.h"

const char *cause_in_any_pass(const Observation *observation, const char *message) {
    if (bytes_hold(observation->input, "NonSemantic.Shader.DebugInfo") &&
        TEXT_CONTAINS_ANY(message, "DebugNoLine", "All OpVariable instructions"))
        return "the writer puts DebugNoLine where only OpNoLine may stand";
    if (strstr(observation->flags, "--compact-ids") && strstr(message, "OpExtInst set Id"))
        return "an instruction set keeps its old id after --compact-ids";
    // It may reach a load through OpPhi or OpSelect, but not directly.
    if (strstr(message, "is not a logical pointer"))
        return "a null or undefined pointer is forwarded";
    // Whichever pass first asks for a void type gets a second one.
    if (strstr(message, "Duplicate non-aggregate type") && strstr(message, "TypeVoid"))
        return "the type manager does not find the void type";
    return NULL;
}

bool complaint_is_doubtful_in_any_pass(const char *message) {
    // The validator does not follow such a texture through a call, and takes any operand with the
    // number of its load for a use, even a literal.
    return strstr(message, "Illegal use of QCOM image processing decorated texture") ||
           // The input has stepped over a block already, by an index that was not yet a constant.
           strstr(message, "Element must be 0 if the interpretation type");
}
