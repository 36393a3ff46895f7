// Each mutation does what its summary says, as the real validator and disassembler see it.
#include "base/memory.h"
#include "mutators/spirv/mutation.h"
#include "tests/mutators/spirv/modules.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>

extern const MutationGroup generator_mutations;

enum { TRIES_MAX = 3000, HITS_WANTED = 3 };

typedef enum {
    REFUSED, // the validator's message matches the pattern
    GAINS,   // the mutant is accepted, and more lines of its text match than of its parent's
    LOSES,   // it is accepted, and fewer match
} Effect;

typedef struct {
    const char *mutation;
    const char *parent;
    Effect effect;
    const char *pattern;
    const char *environment;
} Expectation;

#define ANY ""
#define VULKAN "vulkan1.1"

static const Expectation families[] = {
    {"binary-operand", EMPTY_SHADER, REFUSED, "operands to be of Result Type", ANY},
    {"binary-operand", KERNEL, REFUSED, "the same bit width", ANY},
    {"binary-operands", EMPTY_SHADER, REFUSED, "Expected int scalar or vector type as operand",
     ANY},
    {"binary-result", EMPTY_SHADER, REFUSED, "type as Result Type", ANY},
    {"binary-types", KERNEL, REFUSED, "Expected int scalar or vector type as Result Type", ANY},
    {"binary-opcode", EMPTY_SHADER, REFUSED, "Expected floating scalar or vector type", ANY},
    {"callee-zero", EMPTY_SHADER, REFUSED, "Id is 0", ANY},
    {"callee-undefined", KERNEL, REFUSED, "have not been defined", ANY},
    {"callee-null", EMPTY_SHADER, REFUSED, "is not a function", ANY},
    {"callee-not-function", KERNEL, REFUSED, "is not a function", ANY},
    {"callee-declaration", EMPTY_SHADER, REFUSED, "must have a LinkageAttributes", ANY},
    {"callee-recursion", EMPTY_SHADER, REFUSED, "call graph with cycles", VULKAN},
    {"callee-arguments", EMPTY_SHADER, REFUSED, "does not match the argument count", ANY},
    {"callee-arguments", KERNEL, REFUSED, "Argument .* does not match .* parameter type", ANY},
    {"callee-return", EMPTY_SHADER, REFUSED, "does not match .* return type", ANY},
    {"callee-parameters", EMPTY_SHADER, REFUSED, "Too many OpFunctionParameters", ANY},
    {"chain-base", EMPTY_SHADER, REFUSED, "Base .* must be a pointer", ANY},
    {"chain-element", KERNEL, REFUSED, "requires a type|cannot be a type", ANY},
    {"chain-index", EMPTY_SHADER, REFUSED, "out of bounds", ANY},
    {"chain-index", KERNEL, REFUSED, "must be of type integer", ANY},
    {"chain-index", BUSY_SHADER, REFUSED, "must be an OpConstant", ANY},
    {"chain-length", EMPTY_SHADER, REFUSED, "indexes still remain", ANY},
    {"chain-length", BUSY_SHADER, REFUSED, "does not match the type that results", ANY},
    {"chain-result", EMPTY_SHADER, REFUSED, "must be OpTypePointer", ANY},
    {"chain-storage", EMPTY_SHADER, REFUSED, "storage class .* do not match", ANY},
    {"chain-opcode", BUSY_SHADER, GAINS, "OpInBoundsAccessChain", ANY},
};

static const Expectation recent_forms[] = {
    {"chain-base-type", EMPTY_SHADER, REFUSED, "Base type must be a non-pointer type", ANY},
    {"chain-element", EMPTY_SHADER, REFUSED, "Element must be an integer", ANY},
    {"chain-stride", EMPTY_SHADER, REFUSED, "Stride of OpRawAccessChainNV", ANY},
    {"chain-index", EMPTY_SHADER, REFUSED, "Index of OpRawAccessChainNV", ANY},
    {"chain-offset", EMPTY_SHADER, REFUSED, "Offset of OpRawAccessChainNV", ANY},
    {"chain-mask", EMPTY_SHADER, REFUSED, "mutually exclusive", ANY},
    {"chain-mask", EMPTY_SHADER, REFUSED, "Stride must not be zero", ANY},
    {"pointer-untyped", BUSY_SHADER, GAINS, "OpUntypedAccessChainKHR", ANY},
    {"pointer-chain", EMPTY_SHADER, GAINS, "OpRawAccessChainNV", ANY},
};

static const Expectation breaking[] = {
    {"id-class", BUSY_SHADER, REFUSED, "cannot be a type|requires a type", ANY},
    {"id-type", BUSY_SHADER, REFUSED, "does not match", ANY},
    {"id-undefined", BUSY_SHADER, REFUSED, "has not been defined", ANY},
    {"id-unreachable", BUSY_SHADER, REFUSED, "does not dominate", ANY},
    {"id-cycle", BUSY_SHADER, REFUSED, "requires a previous definition", ANY},
    {"id-duplicate", BUSY_SHADER, REFUSED, "defined more than once", ANY},
    {"type-size", BUSY_SHADER, REFUSED, "Invalid number of bits", ANY},
    {"decoration-value", BUSY_SHADER, REFUSED, "overlaps|not aligned", VULKAN},
    {"decoration-conflict", BUSY_SHADER, REFUSED, "multiple times|decorated with both", ANY},
    {"decoration-target", BUSY_SHADER, REFUSED, "must be a structure type", ANY},
    {"interface-list", BUSY_SHADER, REFUSED, "interfaces must be OpVariables", ANY},
    {"interface-stage", BUSY_SHADER, REFUSED, "mode can only be used with", ANY},
    {"branch-target", EMPTY_SHADER, REFUSED, "Back-edges", ANY},
    {"branch-edge", EMPTY_SHADER, REFUSED, "construct", ANY},
    {"branch-exit", EMPTY_SHADER, REFUSED, "must end with a branch|cannot be called in blocks",
     ANY},
    {"branch-cases", EMPTY_SHADER, REFUSED, "Case construct", ANY},
    {"merge-target", EMPTY_SHADER, REFUSED, "already a merge block", ANY},
    {"merge-header", EMPTY_SHADER, REFUSED, "Selection must be structured", ANY},
    {"block-order", EMPTY_SHADER, REFUSED, "before its dominator", ANY},
    {"phi-parents", EMPTY_SHADER, REFUSED, "is not a predecessor", ANY},
    {"order-move", BUSY_SHADER, REFUSED, "invalid layout section|cannot appear", ANY},
    {"order-copy", BUSY_SHADER, REFUSED, "invalid layout section|cannot appear", ANY},
    {"order-sections", BUSY_SHADER, REFUSED, "invalid layout section", ANY},
    {"order-drop", BUSY_SHADER, REFUSED, "has not been defined", ANY},
    {"header-field", BUSY_SHADER, REFUSED, "magic number", ANY},
    {"header-field", BUSY_SHADER, REFUSED, "bound", ANY},
    {"word-count", BUSY_SHADER, REFUSED, "Invalid instruction word count: 0", ANY},
    {"word-operands", BUSY_SHADER, REFUSED, "expected more operands", ANY},
    {"word-sweep", BUSY_SHADER, REFUSED, "has not been defined", ANY},
    {"word-opcode", BUSY_SHADER, REFUSED, "Invalid opcode", ANY},
    {"word-value", BUSY_SHADER, REFUSED, "Invalid .* operand", ANY},
    {"word-wild", BUSY_SHADER, REFUSED, "Invalid storage class operand: [0-9]{4,}", ANY},
    {"word-extended", BUSY_SHADER, REFUSED, "Invalid extended instruction number", ANY},
    {"word-text", BUSY_SHADER, REFUSED, "Invalid word count|literal string", ANY},
    {"word-truncate", BUSY_SHADER, REFUSED, "End of input reached", ANY},
    {"limit", EMPTY_SHADER, REFUSED, "Nesting Depth may not be larger", ANY},
    {"limit", EMPTY_SHADER, REFUSED, "may not take more than 255", ANY},
};

static const Expectation preserving[] = {
    {"program-new", BUSY_SHADER, GAINS, "OpTypeRuntimeArray", VULKAN},
    {"program-statements", BUSY_SHADER, GAINS, "OpLoopMerge", VULKAN},
    {"program-expression", BUSY_SHADER, GAINS, "OpISub|OpBitwiseXor", VULKAN},
    {"program-interface", BUSY_SHADER, GAINS, "BuiltIn", VULKAN},
    {"program-names", BUSY_SHADER, GAINS, "OpMemberName", VULKAN},
    {"program-lines", BUSY_SHADER, GAINS, "OpLine", VULKAN},
    {"program-qualifiers", BUSY_SHADER, GAINS, "RelaxedPrecision", VULKAN},
    {"program-debug-info", BUSY_SHADER, GAINS, "DebugScope", VULKAN},
    {"retype-width", BUSY_SHADER, GAINS, "OpIAdd %u?(char|short|long) ", ANY},
    {"retype-lanes", BUSY_SHADER, GAINS, "OpIAdd %v[234]uint ", ANY},
    {"retype-number", BUSY_SHADER, GAINS, "OpFAdd", ANY},
    {"retype-bool", BUSY_SHADER, GAINS, "OpLogicalOr", ANY},
    {"constant-null", BUSY_SHADER, GAINS, "OpConstantNull", VULKAN},
    {"constant-undef", BUSY_SHADER, GAINS, "OpUndef", VULKAN},
    {"constant-spec", BUSY_SHADER, GAINS, "OpSpecConstant ", VULKAN},
    {"constant-expression", BUSY_SHADER, GAINS, "OpSpecConstantOp", VULKAN},
    {"constant-boundary", BUSY_SHADER, GAINS, "OpConstant %uint (4294967295|214748364[78])",
     VULKAN},
    {"constant-operands", BUSY_SHADER, GAINS, "OpIAdd %uint %uint_[0-9]+ %uint_", VULKAN},
    {"value-other", BUSY_SHADER, GAINS, "OpStore %[0-9]+ %uint_77", VULKAN},
    {"value-operation", BUSY_SHADER, GAINS, "OpShift|OpIMul", VULKAN},
    {"value-convert", BUSY_SHADER, GAINS, "OpConvertFToS", VULKAN},
    {"value-shuffle", BUSY_SHADER, GAINS, "OpVectorShuffle", VULKAN},
    {"value-nest", BUSY_SHADER, GAINS, "OpCompositeExtract .* [01] [01]$", VULKAN},
    {"value-spill", BUSY_SHADER, GAINS, "OpVariable .* Function", VULKAN},
    {"delete-instruction", BUSY_SHADER, LOSES, "OpLoad", VULKAN},
    {"delete-unused", BUSY_SHADER, LOSES, "OpConstant %uint 77", VULKAN},
    {"pointer-copy", BUSY_SHADER, GAINS, "OpCopyObject %_ptr", VULKAN},
    {"pointer-step", BUSY_SHADER, GAINS, "OpPtrAccessChain", VULKAN},
    {"pointer-select", BUSY_SHADER, GAINS, "OpSelect %_ptr", VULKAN},
    {"pointer-phi", BUSY_SHADER, GAINS, "OpPhi %_ptr", VULKAN},
    {"pointer-load", BUSY_SHADER, GAINS, "OpLoad %_ptr", VULKAN},
    {"pointer-cast", KERNEL, GAINS, "OpConvertUToPtr", ANY},
    {"pointer-chain", KERNEL, GAINS, "OpInBoundsPtrAccessChain", ANY},
    {"type-cycle", EMPTY_SHADER, GAINS, "OpTypeForwardPointer", VULKAN},
    {"type-cycle", KERNEL, GAINS, "OpTypeForwardPointer", ANY},
    {"call-add", EMPTY_SHADER, GAINS, "OpFunctionCall", VULKAN},
    {"call-retarget", BUSY_SHADER, LOSES, "OpFunctionCall %uint %twice", VULKAN},
    {"call-rename", KERNEL, GAINS, "LinkageAttributes \"_Z.* Export", ANY},
    {"call-import", KERNEL, GAINS, "LinkageAttributes .* Import", ANY},
    {"call-signature", BUSY_SHADER, GAINS, "OpFunctionCall %uint %twice .* ", VULKAN},
    {"call-signature", BUSY_SHADER, LOSES, "OpFunctionParameter", VULKAN},
    {"call-through", BUSY_SHADER, GAINS, "OpFunctionCall", VULKAN},
    {"call-inline", BUSY_SHADER, LOSES, "OpFunctionCall", VULKAN},
    {"flow-selection", BUSY_SHADER, GAINS, "OpSelectionMerge", VULKAN},
    {"flow-switch", BUSY_SHADER, GAINS, "OpSwitch", VULKAN},
    {"flow-loop", BUSY_SHADER, GAINS, "OpLoopMerge", VULKAN},
    {"flow-loop", KERNEL, GAINS, "OpAccessChain", ANY},
    {"flow-split", BUSY_SHADER, GAINS, "OpLabel", VULKAN},
    {"flow-phi", BUSY_SHADER, GAINS, "OpPhi", VULKAN},
    {"flow-remove", BUSY_SHADER, LOSES, "OpSelectionMerge", VULKAN},
    {"interface-variable", EMPTY_SHADER, GAINS, "OpVariable .* (Input|Output)", VULKAN},
    {"block-add", EMPTY_SHADER, GAINS, "MatrixStride", VULKAN},
    {"block-pad", BUSY_SHADER, LOSES, "Offset 4$", VULKAN},
    {"type-remove-member", BUSY_SHADER, LOSES, "OpTypeStruct %uint %uint", VULKAN},
    {"decoration-group", BUSY_SHADER, GAINS, "OpGroup(Member)?Decorate", ANY},
    {"splice-function", EMPTY_SHADER, GAINS, "OpIAdd", VULKAN},
    {"splice-entry-point", EMPTY_SHADER, GAINS, "OpEntryPoint", VULKAN},
};

static size_t count_in_text(const Mutant *module, const char *pattern) {
    Buffer text = disassemble(buffer_bytes(&module->bytes));
    size_t count = count_matches(buffer_text(&text), pattern);
    buffer_free(&text);
    return count;
}

static bool shows_effect(const Expectation *expectation, const Mutant *mutant,
                         size_t count_in_parent) {
    const Outcome *outcome = validate_mutant(mutant);
    if (expectation->effect == REFUSED)
        return outcome->verdict == VERDICT_REJECTED &&
               count_matches(outcome->message, expectation->pattern) > 0;
    if (outcome->verdict != VERDICT_ACCEPTED)
        return false;
    size_t count = count_in_text(mutant, expectation->pattern);
    return expectation->effect == GAINS ? count > count_in_parent : count < count_in_parent;
}

static void check(const Expectation *expectations, size_t count) {
    Mutant donor = mutant_of_text(BUSY_SHADER, "");
    Mutant mutant = {0};
    for (const Expectation *expectation = expectations; expectation < expectations + count;
         expectation++) {
        Mutant parent = mutant_of_text(expectation->parent, expectation->environment);
        const Outcome *outcome = validate_mutant(&parent);
        cr_assert_eq(outcome->verdict, VERDICT_ACCEPTED, "%s", outcome->message);
        size_t count_in_parent = count_in_text(&parent, expectation->pattern);
        size_t mutation = mutation_named(spirv_mutator(), expectation->mutation);
        Random random = {1};
        unsigned hits = 0;
        for (unsigned tries = 0; tries < TRIES_MAX && hits < HITS_WANTED; tries++)
            hits += mutate_once(spirv_mutator(), mutation, &parent, &donor, &random, &mutant) &&
                    shows_effect(expectation, &mutant, count_in_parent);
        cr_expect_eq(hits, HITS_WANTED, "%s showed /%s/ only %u times", expectation->mutation,
                     expectation->pattern, hits);
        buffer_free(&parent.bytes);
    }
    buffer_free(&donor.bytes);
    buffer_free(&mutant.bytes);
}

Test(effects, the_families_build_and_break_their_instructions) {
    check(families, COUNT_OF(families));
}

Test(effects, raw_and_untyped_chains_are_built_and_broken) {
    require_subject("val@2026.4");
    check(recent_forms, COUNT_OF(recent_forms));
}

Test(effects, breaking_mutations_break_their_rule) {
    check(breaking, COUNT_OF(breaking));
}

Test(effects, preserving_mutations_make_their_change_and_stay_valid) {
    check(preserving, COUNT_OF(preserving));
}

static bool lists(const Expectation *expectations, size_t count, const char *name) {
    while (count > 0 && !text_equal(expectations[count - 1].mutation, name))
        count--;
    return count > 0;
}

// The generator's are checked in tests/mutators/spirv/generator.
Test(effects, every_mutation_has_one) {
    for (const MutationGroup *const *group = mutation_groups; *group; group++) {
        for (size_t index = 0; *group != &generator_mutations && index < (*group)->count; index++) {
            const char *name = (*group)->mutations[index].about.name;
            cr_expect(lists(families, COUNT_OF(families), name) ||
                          lists(recent_forms, COUNT_OF(recent_forms), name) ||
                          lists(breaking, COUNT_OF(breaking), name) ||
                          lists(preserving, COUNT_OF(preserving), name),
                      "%s has no expected effect", name);
        }
    }
}
