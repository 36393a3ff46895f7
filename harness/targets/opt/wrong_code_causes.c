#include "harness/targets/opt/wrong_code_causes.h"

#include "base/key_map.h"
#include "base/memory.h"
#include "base/text.h"
#include "oracles/wrong_code/operation.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <fnmatch.h>

// The null component may come from earlier folds, as when a null vector is negated.
static bool has_null_component(const Module *module, Id operand) {
    KeyMap made_from_null = {0};
    FOR_EACH_INSTRUCTION (each, module) {
        Id result = instruction_result(each);
        FOR_EACH_USE (use, module, each) {
            Id used = each->operands[use.index];
            if (result && (instruction_is(module_definition(module, used), SpvOpConstantNull) ||
                           key_map_find(&made_from_null, used)))
                key_map_at(&made_from_null, result);
        }
    }
    bool has_it = key_map_find(&made_from_null, operand);
    key_map_free(&made_from_null);
    return has_it;
}

static bool is_narrow_and_unsigned(const Module *module, Id operand) {
    Shape shape = type_shape(module, value_type(module, operand));
    return shape.scalar == SCALAR_INT && shape.width < 32 && !shape.is_signed;
}

typedef bool OperandTest(const Module *module, Id operand);

static bool operation_has_operand(const Fault *fault, OperandTest *is_wanted) {
    Module module = {0};
    module_parse(&module, fault->miscompilation->before_culprit);
    bool is_found = false;
    FOR_EACH_INSTRUCTION (each, &module)
        if (text_equal(operation_name(&module, each), fault->operation))
            FOR_EACH_USE (use, &module, each)
                is_found |= is_wanted(&module, each->operands[use.index]);
    module_free(&module);
    return is_found;
}

#define OWN_FOLDER_PASSES "--amd-ext-to-khr|--interpolate-fixup"
#define FOLDING_PASSES                                                                             \
    "@(--ccp|--fold-spec-const-op-composite|--simplify-instructions|" OWN_FOLDER_PASSES ")"
#define FOLDER "the instruction folder"

// The first row that matches gives the signature. An empty operation is kept.
static const struct {
    const char *passes, *operations; // patterns
    OperandTest *operand;            // optional
    const char *pass, *operation;
} SHARED_CODE[] = {
    {"@(" OWN_FOLDER_PASSES ")", "Op@(IAdd|ISub|IMul|[SU]Div|[SU]Mod|SRem)", NULL,
     "a folder without constant rules", "integer arithmetic"},
    {FOLDING_PASSES, "[SU]@(Min|Max|Clamp)", NULL, FOLDER, "integer minimum, maximum or clamp"},
    // One function folds all of these, a component at a time.
    {FOLDING_PASSES,
     "Op@(Logical*|Bitwise*|Shift*|Not|Select|I?(Not)Equal|[SU]@(Less|Greater)Than*)",
     has_null_component, FOLDER, "a vector with a null component"},
    // These take the stored word for the value, which only a signed type extends.
    {FOLDING_PASSES, "OpS@(Convert|Div|Mod|Rem)", is_narrow_and_unsigned, FOLDER,
     "the sign of a narrow constant of an unsigned type"},
    // It changes nothing else, wherever the wrong value is first seen.
    {"--eliminate-dead-inserts", "*", NULL, "--eliminate-dead-inserts", "OpCompositeInsert"},
    // What is left out here is the work of the pass itself.
    {FOLDING_PASSES, "!(*AMD|Interpolate*|OpLoad|" OPERATION_CONTROL_FLOW "|" OPERATION_MEMORY ")",
     NULL, FOLDER, ""},
};

void opt_merge_wrong_code(Fault *fault, const char *pass) {
    const char *operation = fault->operation;
    for (size_t i = 0; i < COUNT_OF(SHARED_CODE); i++) {
        if (fnmatch(SHARED_CODE[i].passes, pass, FNM_EXTMATCH) != 0 ||
            fnmatch(SHARED_CODE[i].operations, operation, FNM_EXTMATCH) != 0 ||
            (SHARED_CODE[i].operand && !operation_has_operand(fault, SHARED_CODE[i].operand)))
            continue;
        pass = SHARED_CODE[i].pass;
        operation = *SHARED_CODE[i].operation ? SHARED_CODE[i].operation : operation;
        break;
    }
    TEXT_FORMAT(fault->signature, "%s: %s", pass, operation);
}
