#include "base/text.h"
#include "harness/targets/link/link.h"
#include "harness/targets/shared/optimizer_causes.h"
#include "harness/targets/shared/suppressions.h"
#include "spirv/bundle.h"
#include "spirv/layout.h"
#include "spirv/operands.h"

#include <fnmatch.h>

// How many of the input's modules, from `first` on, have such an instruction.
static size_t count_modules_with(const Observation *observation, size_t first,
                                 bool (*is_wanted)(const Module *, const Instruction *)) {
    Bundle bundle = bundle_split(observation->input);
    Module module = {0};
    size_t count = 0;
    for (size_t i = first; i < bundle.count; i++) {
        module_parse(&module, bundle.modules[i]);
        const Instruction *each = module.first;
        while (each && !is_wanted(&module, each))
            each = each->next;
        count += each != NULL;
    }
    module_free(&module);
    return count;
}

static bool is_entry_point(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpEntryPoint;
}

static bool is_program_without_entry_point(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           text_starts_with(fault->complaint->message, "No OpEntryPoint instruction was found") &&
           !strstr(observation->flags, CREATE_LIBRARY) &&
           !count_modules_with(observation, 0, is_entry_point);
}

static const Suppression NO_ENTRY_POINT = {
    .name = "no-entry-point",
    .target = "link",
    .reason = "The modules have no entry point, and no library was asked for.",
    .covers = is_program_without_entry_point,
};

static bool is_graph_constant(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == grammar_opcode_value("OpGraphConstantARM");
}

static bool is_graph_constant_repeated(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           text_starts_with(fault->complaint->message, "No two OpGraphConstantARM") &&
           (strstr(observation->flags, TWICE) ||
            count_modules_with(observation, 0, is_graph_constant) > 1);
}

static const Suppression GRAPH_CONSTANT_REPEATED = {
    .name = "graph-constant-repeated",
    .target = "link",
    .reason =
        "Two inputs give a graph constant the same number, which only their author may change.",
    .covers = is_graph_constant_repeated,
};

static bool is_in_only_some_modules(const Observation *observation, SpvCapability capability) {
    Bundle bundle = bundle_split(observation->input);
    if (bundle.count < 2)
        return false;
    Module module = {0};
    size_t count = 0;
    for (size_t i = 0; i < bundle.count; i++) {
        module_parse(&module, bundle.modules[i]);
        count += module_has_capability(&module, capability);
    }
    module_free(&module);
    return count > 0 && count < bundle.count;
}

static bool is_kernel_with_shader(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           strstr(fault->complaint->message, "must always be 0 when Kernel capability is used") &&
           is_in_only_some_modules(observation, SpvCapabilityKernel);
}

static const Suppression KERNEL_WITH_SHADER = {
    .name = "kernel-with-shader",
    .target = "link",
    .reason =
        "One input is a kernel, and another has signed integer types, which no kernel may have.",
    .covers = is_kernel_with_shader,
};

static bool versions_differ(Bytes input) {
    enum { VERSION_OFFSET = 4, VERSION_SIZE = 4 };
    Bundle bundle = bundle_split(input);
    for (size_t i = 1; i < bundle.count; i++)
        if (memcmp(bundle.modules[0].data + VERSION_OFFSET, bundle.modules[i].data + VERSION_OFFSET,
                   VERSION_SIZE) != 0)
            return true;
    return false;
}

static bool is_removed_in_highest_version(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           strstr(observation->flags, USE_HIGHEST_VERSION) &&
           fnmatch("* requires SPIR-V version 1.? or earlier*", fault->complaint->message, 0) ==
               0 &&
           versions_differ(observation->input);
}

static const Suppression REMOVED_IN_HIGHEST_VERSION = {
    .name = "removed-in-highest-version",
    .target = "link",
    .reason = "An older input uses what the highest version lacks, and the option's help says that "
              "the output is then invalid.",
    .covers = is_removed_in_highest_version,
};

static bool is_line(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_extended_info(module, instruction);
    return instruction->opcode == SpvOpLine ||
           (info && (text_equal(info->name, "DebugLine") || text_equal(info->name, "DebugNoLine")));
}

// Such an instruction then names whatever has that id in the first module.
static bool is_line_unshifted(const Observation *observation, const char *message) {
    return TEXT_CONTAINS_ANY(message, "  OpLine ", "OpExtInst set Id",
                             "Invalid extended instruction number", "Invalid instruction OpExtInst",
                             "while decoding OpExtInst") &&
           count_modules_with(observation, 1, is_line);
}

#define DOUBT_SOME_SHADERS "only some of its modules are shaders"

// The output declares Shader then, whose rules the other modules were not written for.
static const char *doubt(const Observation *observation) {
    return is_in_only_some_modules(observation, SpvCapabilityShader) ? DOUBT_SOME_SHADERS : NULL;
}

// Each module keeps these rules of stages alone, and their author chose to put them together.
static bool is_about_mixed_stages(const Observation *observation, const char *message) {
    return bundle_split(observation->input).count > 1 &&
           TEXT_CONTAINS_ANY(message, "Execution Model", "execution model", "per entry-point");
}

static void classify(const Observation *observation, Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT))
        return;
    const char *message = fault->complaint->message;
    if (is_about_mixed_stages(observation, message) || complaint_is_doubtful_in_any_pass(message))
        fault->rank = RANK_LOWEST;
    const char *cause = is_line_unshifted(observation, message)
                            ? "the ids in a later module's line instructions are not shifted"
                            : cause_in_any_pass(observation, message);
    if (cause)
        TEXT_COPY(fault->signature, cause);
}

const Profile link_profile = {
    .writes_spirv = true,
    .suppressions = SUPPRESSIONS(&NEWER_THAN_GRAMMAR, &NO_ENTRY_POINT, &GRAPH_CONSTANT_REPEATED,
                                 &KERNEL_WITH_SHADER, &REMOVED_IN_HIGHEST_VERSION),
    .doubt = doubt,
    .narrow_doubts = {DOUBT_SOME_SHADERS},
    .classify = classify,
    .overlooks = {&ARM_GRAPH, &DEBUG_SCOPE}, // it drops the one, and does not renumber the other
};
