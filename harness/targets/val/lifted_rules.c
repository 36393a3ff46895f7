// Rejections that upstream has since withdrawn on purpose. Each row names the commit of SPIRV-Tools
// and holds only for the releases before it, so a check that is lost later is still reported.
#include "base/memory.h"
#include "base/text.h"
#include "harness/builds/catalog.h"
#include "harness/targets/val/suppressions.h"
#include "spirv/layout.h"

#include <fnmatch.h>

typedef struct {
    const char *release; // the first with the change
    const char *message; // a pattern for the older build's, which ends with the instruction
    // What the input must have as well.
    const char *extension;
    const char *flag;
    bool is_outside_vulkan;
} Change;

static const Change CHANGES[] = {
    // 59b4febd8
    {"2023.4", .message = "*If OpTypeBool is stored in conjunction with*UniformConstant\n*"},
    // 04cdb2d34
    {"2023.4",
     "Expected Result Type to be a pointer or int or float vector or scalar type*Bitcast*",
     .extension = "SPV_NV_cooperative_matrix"},
    // 1b643eac5
    {"2024.1", .message = "*to index into a structure must be an OpConstant*OpConstantNull*"},
    // e2646f5e9
    {"2024.3", "Scope must be Subgroup or Device*", .is_outside_vulkan = true},
    // 380275eac
    {"2024.4", .message = "*branches to the loop continue target*"},
    // 384d527eb
    {"2024.4", "*OpCooperativeMatrix*KHR storage class for pointer type*",
     .is_outside_vulkan = true},
    // 61d6952e2
    {"2024.4", .message = "Expected Image to have the same type as Result Type Image*"},
    // 7c778973e
    {"2024.4", .message = "OpenCL.std printf: expected Format data type to be 8-bit int*"},
    // 35e5f1160
    {"2024.4", .message = "*cannot be a type*OpSizeOf*"},
    // 96b46d160
    {"2025.1", .message = "*expected Aliased* or Restrict* for PhysicalStorageBuffer pointer*"},
    // f050bb781
    {"2025.3", .message = "Capability Float16 is not allowed by OpenCL*"},
    // 6ce1be1da
    {"2025.5", .message = "The Result Type of OpArrayLength*with width 32 and signedness 0*"},
    // 8ac4c4f80
    {"2026.1", .message = "Expected Coordinate to be int*OpImage@(Read|SparseRead|Write) *"},
    // 8a13595dd
    {"2026.2", .message = "NonSemantic.*DebugTypeArray: Component Count must be OpConstant *"},
    // 999eb5fa9, which also lifts it for modules with no extension, against its own account
    {"2026.3", "*Derivative instructions require DerivativeGroup*",
     .extension = "SPV_NV_compute_shader_derivatives"},
    // aff64c5df
    {"2026.3", .message = "Capability Int64ImageEXT is required when using Sampled Type*"},
    // 3c042c509
    {"2026.3", .message = "PoisonKHR must appear in a block*"},
    // 6ef84b5c6
    {"2026.4", .message = "ExtInst doesn't support *"},
    // 47c74f488
    {"2026.4", .message = "*has not been defined*OpExtInstWithForwardRefsKHR*"},
    // 4d6dad6f8
    {"2026.4", "*must @(be explicitly laid out with|follow * layout rules)*",
     .is_outside_vulkan = true},
    {"2026.4", "*must be explicitly laid out with*", .flag = "--skip-block-layout"},

    // The releases before these knew an extension's name, but not all that it allows.
    // b9d5ced92
    {"2025.1", "*AMDX*", .extension = "SPV_AMDX_shader_enqueue"},
    // 04d4deab5
    {"2025.4", "@(*OpAsm*INTEL*|Id * is defined more than once)",
     .extension = "SPV_INTEL_inline_assembly"},
    // 6add4e478
    {"2025.2", "OpTypeVector Component Type*", .extension = "SPV_INTEL_masked_gather_scatter"},
    // 26fb01b92
    {"2026.2", "*OpConstantFunctionPointerINTEL*", .extension = "SPV_INTEL_function_pointers"},
    {"2026.2", .message = "Invalid use of function result id*OpDecorate*"},
    {"2026.2", "@(*must appear in a block|Decorations that don't take ID)*Alias*INTEL*",
     .extension = "SPV_INTEL_memory_access_aliasing"},
    // 3058f80e6
    {"2026.4", "*OpCopyMemory*INTELMask*", .extension = "SPV_INTEL_memory_access_aliasing"},
};

static bool holds(const Change *change, const Observation *observation, const Fault *fault) {
    return strverscmp(fault->reference->build, change->release) < 0 &&
           fnmatch(change->message, fault->complaint->message, FNM_EXTMATCH) == 0 &&
           (!change->extension || module_has_extension(observation->module, change->extension)) &&
           (!change->flag || strstr(observation->flags, change->flag)) &&
           !(change->is_outside_vulkan && text_starts_with(observation->environment, "vulkan"));
}

static bool is_rule_lifted(const Observation *observation, const Fault *fault) {
    if (!is_rejection_by_older(fault) || !catalog_is_release(fault->reference->build))
        return false;
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++)
        if (holds(&CHANGES[i], observation, fault))
            return true;
    return false;
}

const Suppression RULE_LIFTED = {
    .name = "rule-lifted",
    .target = "val",
    .reason = "The older release enforces a rule that upstream has since lifted on purpose.",
    .covers = is_rule_lifted,
};
