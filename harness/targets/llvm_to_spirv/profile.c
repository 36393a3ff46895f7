#include "base/text.h"
#include "harness/targets/shared/llvm_causes.h"
#include "harness/targets/shared/suppressions.h"
#include "spirv/layout.h"
#include "spirv/types.h"

#include <stdlib.h>

// Khronos gives numbers in this range to vendors, who use them before the grammar lists them.
static bool is_unlisted_vendor_enumerant(const Observation *observation, const Fault *fault) {
    enum { VENDORS_FIRST = 0x1000, VENDORS_LAST = 0xffff };
    (void)observation;
    const char *message = fault->complaint->message;
    if (!fault_is(fault, KIND_INVALID_OUTPUT) ||
        !TEXT_CONTAINS_ANY(message, "Invalid capability operand: ", "Invalid decoration operand: "))
        return false;
    unsigned long number = strtoul(strchr(message, ':') + 1, NULL, 10);
    return number >= VENDORS_FIRST && number <= VENDORS_LAST;
}

const Suppression ENUMERANT_UNKNOWN_TO_VALIDATOR = {
    .name = "enumerant-unknown-to-validator",
    .target = "llvm-to-spirv",
    .reason = "The output has a vendor's capability or decoration that the validator lacks.",
    .covers = is_unlisted_vendor_enumerant,
};

// The grammar has too few operands for a decoration and two loop controls of Altera's.
static bool has_operands_beyond_grammar(Bytes output, const char *message) {
    enum { FUSE_LOOPS = 5907, DEPENDENCY_ARRAY = 0x40000, LOOP_COUNT = 0x1000000 };
    const char *place = strstr(message, " starting at word ");
    size_t offset = place ? strtoul(place + strlen(" starting at word "), NULL, 10) * 4 : SIZE_MAX;
    uint32_t words[4];
    if (offset >= output.size || output.size - offset < sizeof words)
        return false;
    memcpy(words, output.data + offset, sizeof words);
    uint32_t opcode = words[0] & SpvOpCodeMask;
    return (opcode == SpvOpDecorate && words[2] == FUSE_LOOPS) ||
           (opcode == SpvOpLoopMerge && (words[3] & (DEPENDENCY_ARRAY | LOOP_COUNT)));
}

// It takes the types of motion estimation for ordinary instructions, cannot read the operands of
// two of Intel's decorations, allows those of a function's floats for one width only, and lacks the
// rules of cl_khr_mipmap_image, where a gradient is as long as the coordinate, and of its writes.
static bool is_extension_misjudged(const Observation *observation, const Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT))
        return false;
    const char *message = fault->complaint->message;
    if (text_starts_with(message, "Internal error: Unhandled operand type"))
        return bytes_hold(observation->tool->output, "SPV_INTEL_global_variable_");
    return has_operands_beyond_grammar(observation->tool->output, message) ||
           strstr(message, "Grad dx to have 3 components, but given 4") ||
           (strstr(message, "decorated with Function") &&
            strstr(message, "ModeINTEL multiple times")) ||
           (text_starts_with(message, "TypeAvc") && strstr(message, " must appear in a block")) ||
           (text_starts_with(message, "Image Operand Lod can only be used with ExplicitLod") &&
            strstr(message, "OpImageWrite "));
}

const Suppression EXTENSION_MISJUDGED = {
    .name = "extension-misjudged",
    .target = "llvm-to-spirv",
    .reason = "The validator refuses what an extension of Intel's or of OpenCL allows.",
    .covers = is_extension_misjudged,
};

static bool is_untyped_pointer_refused(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           TEXT_CONTAINS_ANY(
               fault->complaint->message, "pointer operand type must be a OpTypePointer",
               "expected operand P data type", "Expected a scalar or pointer type when using") &&
           complaint_involves(observation, fault->complaint, is_untyped_pointer_type);
}

static const Suppression UNTYPED_POINTER_REFUSED = {
    .name = "untyped-pointer-refused",
    .target = "llvm-to-spirv",
    .reason = "The validator wants a typed pointer where SPV_KHR_untyped_pointers allows any.",
    .covers = is_untyped_pointer_refused,
};

static bool is_version_ambiguous(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INTERNAL_ERROR) &&
           TEXT_CONTAINS_ANY(observation->tool->message, "OCL version mismatch",
                             "opencl cxx version is not compatible with opencl c version");
}

static const Suppression OPENCL_VERSIONS_CONFLICT = {
    .name = "opencl-versions-conflict",
    .target = "llvm-to-spirv",
    .reason = "The IR's metadata names versions of OpenCL that contradict each other.",
    .covers = is_version_ambiguous,
};

static bool is_any_length_refused(const Observation *observation, const Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT) ||
        !strstr(fault->complaint->message, "Illegal number of components"))
        return false;
    Module module = {0};
    module_parse(&module, observation->tool->output);
    bool is_allowed = module_has_capability(&module, SpvCapabilityVectorAnyINTEL);
    module_free(&module);
    return is_allowed;
}

static const Suppression ANY_VECTOR_LENGTH_REFUSED = {
    .name = "any-vector-length-refused",
    .target = "llvm-to-spirv",
    .reason = "The validator does not know that VectorAnyINTEL allows vectors of any length.",
    .covers = is_any_length_refused,
};

// Both come from the pass that removes such vectors, which runs if no extension allows them.
static bool is_vector_length_declined(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INTERNAL_ERROR) &&
           TEXT_CONTAINS_ANY(observation->tool->message, "Invalid vector size for fixup",
                             "Cannot translate source of bitcast instruction");
}

static const Suppression VECTOR_LENGTH_NEEDS_EXTENSION = {
    .name = "vector-length-needs-extension",
    .target = "llvm-to-spirv",
    .reason = "The translator declines a vector of a length that needs an extension, which is off.",
    .covers = is_vector_length_declined,
};

static bool is_debug_info_200(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           text_starts_with(fault->complaint->message, "NonSemantic.Shader.DebugInfo.200 ");
}

static const Suppression DEBUG_INFO_200_MISREAD = {
    .name = "debug-info-200-misread",
    .target = "llvm-to-spirv",
    .reason = "The validator holds version 200 of the debug information to the rules of 100.",
    .covers = is_debug_info_200,
};

static bool is_long_debug_vector(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           strstr(fault->complaint->message, "DebugTypeVector: Component Count must be positive");
}

static const Suppression LONG_DEBUG_VECTOR = {
    .name = "long-debug-vector",
    .target = "llvm-to-spirv",
    .reason =
        "The validator limits the vectors of debug information to a shader's four components.",
    .covers = is_long_debug_vector,
};

// Only the non-semantic debug information takes the text from the IR.
static bool is_source_text_too_short(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           text_starts_with(fault->complaint->message, "NonSemantic.") &&
           strstr(fault->complaint->message, " found in the DebugSource text") &&
           bytes_hold(observation->input, " source: \"");
}

static const Suppression SOURCE_TEXT_TOO_SHORT = {
    .name = "source-text-too-short",
    .target = "llvm-to-spirv",
    .reason = "The IR's debug information names a place beyond the source text that it embeds.",
    .covers = is_source_text_too_short,
};

const Profile llvm_to_spirv_profile = {
    .writes_spirv = true,
    .suppressions = SUPPRESSIONS(&TRIPLE_FORBIDS, &NO_SUCH_BUILTIN, &MISTYPED_CALL, &FLOAT_TOO_WIDE,
                                 &OPENCL_VERSIONS_CONFLICT, &ASSERTION_DECLARES_GAP,
                                 &ENUMERANT_UNKNOWN_TO_VALIDATOR, &EXTENSION_MISJUDGED,
                                 &UNTYPED_POINTER_REFUSED, &ANY_VECTOR_LENGTH_REFUSED,
                                 &VECTOR_LENGTH_NEEDS_EXTENSION, &DEBUG_INFO_200_MISREAD,
                                 &LONG_DEBUG_VECTOR, &SOURCE_TEXT_TOO_SHORT),
    .doubt = doubt_about_llvm_output,
    .narrow_doubts = {DOUBT_MISTYPED_CALL, DOUBT_OWN_OVERLOAD, DOUBT_USM_STORAGE},
    .classify = classify_llvm_fault,
    // It uses the function's own id as the pointer, and widens the shift without its users.
    .overlooks = {&ADDRESS_OF_DECLARATION, &FUNCTION_AS_ARGUMENT, &SHIFT_OF_ONE_BIT},
};
