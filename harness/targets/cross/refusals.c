#include "harness/targets/cross/refusals.h"

#include "base/text.h"

bool refusal_asks_for_option(const char *message) {
    return TEXT_CONTAINS_ANY(
        message, " requires ", " require Metal", " require MSL", " require Shader Model",
        " require GLSL", " require Vulkan", " require non-es", " required for ", " is required to ",
        "only available from ", "only available in ", "supported only in ", "are supported from ",
        "is supported in MSL ", "can only be used with MSL ", "only works on Metal ", "Need SM ",
        "Need at least shader model", "Need Vulkan semantics", "Need desktop GL",
        "Need GL_ARB_enhanced_layouts", " in Vulkan GLSL.", "used with Vulkan semantics",
        "demote semantics until MSL", "ovr_multiview_view_count must be",
        "Need to declare the corresponding fragment output", "mismatch between host and shader");
}

bool refusal_names_missing_feature(const char *message) {
    return TEXT_CONTAINS_ANY(
        message, "not supported", "not yet supported", "only supported", "currently supported",
        "does not support", "doesn't support", "only supports ", "textures supported",
        "models are supported", " is supported by OpConvert", "is unsupported",
        "currently unsupported", "not yet implemented", "is unimplemented",
        "Unimplemented for this OpSpecConstantOp", "Unimplemented spec constant op",
        "Unsupported spec constant opcode", "Unsupported builtin in HLSL",
        "Unsupported execution model", "Unsupported shader stage", "Unsupported legacy texture op",
        "Unsupported base type for image", "Cannot trivially implement",
        "Cannot support this many dimensions", "Cannot use 64-bit switch selectors",
        "Cannot declare pointer-to-pointer types", "Cannot emit a packed struct currently",
        "Cannot flatten ", "cannot be flattened", "can not be flattened", " in a flattened ",
        "Distance must be a literal", "OpConstantNull must be a literal",
        "with spec constant array size", "Cannot load tessellation IO variables",
        "Cannot load array-of-array", "directly from an IO variable",
        "must come directly from IO variable", "Array length must point directly",
        "Cannot perform any repacking", "Cannot use ArrayStride of 3 elements",
        "Tried passing a remapped subpassInput", "Only subgroup scope is supported",
        "Declared struct in block cannot be empty", "evaluation must be a scalar",
        " is an array of UBOs.", " is an empty struct.", "Trying to remap multisampled image",
        // It has not learnt the operation, the dimension or the format, which is a valid one.
        "Invalid group operation.", "Invalid dimension.", "Unrecognized typed image format");
}

bool refusal_names_limit_of_language(const char *message) {
    return TEXT_CONTAINS_ANY(
        message, "cannot be expressed", "Cannot express ", "Cannot represent ",
        "cannot represent in MSL", "cannot be implemented in", "does not exist in HLSL",
        "MSL cannot emit", "not allowed in legacy ES", "not allowed on depth samplers",
        "not allowed on Tier1", "is unavailable in OpenGL ES", "not available in this type of",
        "not possible to statically remap", "cannot be compiled to GLSL",
        "Row-major matrices must be square", "Cannot pack on tighter bounds",
        "Only Logical addressing model can be used", "Legacy HLSL can only use one of",
        "can only gather from the red component", "Cannot query levels for UAV images",
        "Cannot deduce in runtime", "All locations from 0 to 63 are exhausted",
        "Cannot use GL_EXT_shader_", "Can only use GL_EXT_shader_",
        "OVR_multiview2 can only be used with", "Geometry streams can only be used in",
        "Cannot declare both BaryCoordNV", "Cannot use texel buffers with",
        "Cannot do atomics on Cube", "Tried to convert uint literal into int",
        "Descriptor set index is out of range", "IO block member Stream mismatch",
        "IO block member Xfb");
}

bool refusal_names_undefined_operand(const char *message) {
    return TEXT_CONTAINS_ANY(message, "Undefined behavior in ", "Invalid component.",
                             "is not a valid Component index", "Invalid quad swap direction.");
}

bool refusal_names_rule_of_vulkan(const char *message) {
    return TEXT_CONTAINS_ANY(message, "Struct member does not have ", "does not define ArrayStride",
                             "row-major or column-major must be declared", " is not a block.",
                             " is not a struct.", "must point to a block type",
                             "Mismatch in image type and base type", "Distance must not be unsized",
                             "must be used for PhysicalStorageBufferEXT");
}

bool refusal_may_concern_stage(const char *message) {
    return TEXT_CONTAINS_ANY(message, " specially ", " is computed manually ", "auxiliary buffer",
                             "is retrieved by a function", "A memory declaration object must be",
                             "Interface index is unknown",
                             // An interface that it has not laid out fails in these ways.
                             "Cannot resolve expression type.", "Member index is out of bounds",
                             "Cannot subdivide a scalar", "Bad cast", "nullptr");
}
