// The SPIR-V shrinker.
#include "base/hash.h"
#include "base/memory.h"
#include "mutators/spirv/shrink.h"
#include "spirv/module.h"
#include "tests/mutators/spirv/modules.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>
#include <string.h>

static size_t count_instructions(Bytes bytes, uint32_t opcode) {
    Module module = {0};
    module_parse(&module, bytes);
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, &module)
        count += opcode == GRAMMAR_ABSENT || instruction->opcode == opcode;
    module_free(&module);
    return count;
}

// Grows the module with code and control flow, in and around its own, for as long as `test` holds.
static void bury(Mutant *module, ShrinkTest test, void *context) {
    enum { INSTRUCTIONS = 1000, TRIES_MAX = 3000 };
    static const char *const additions[] = {"flow-selection", "flow-switch",     "flow-loop",
                                            "flow-phi",       "value-nest",      "value-spill",
                                            "pointer-chain",  "pointer-copy",    "call-add",
                                            "block-add",      "value-operation", "call-through"};
    Random random = {5};
    Mutant mutant = {0};
    for (unsigned tries = 0;
         count_instructions(buffer_bytes(&module->bytes), GRAMMAR_ABSENT) < INSTRUCTIONS; tries++) {
        if (tries == TRIES_MAX)
            cr_assert_fail("the module does not grow");
        size_t mutation = mutation_named(spirv_mutator(), RANDOM_ITEM(&random, additions));
        if (mutate_once(spirv_mutator(), mutation, module, module, &random, &mutant) &&
            test(context, buffer_bytes(&mutant.bytes)) == SHRINK_ACCEPT)
            mutants_swap(module, &mutant);
    }
    buffer_free(&mutant.bytes);
}

static void expect_recovery(Mutant *module, ShrinkTest test, void *context) {
    size_t size = module->bytes.size;
    cr_assert_eq(test(context, buffer_bytes(&module->bytes)), SHRINK_ACCEPT);
    bury(module, test, context);
    spirv_shrink(&module->bytes, SHRINK_THOROUGH, test, context);
    cr_expect_eq(test(context, buffer_bytes(&module->bytes)), SHRINK_ACCEPT);
    cr_expect_leq(2 * module->bytes.size, 3 * size, "%zu bytes came back as %zu", size,
                  module->bytes.size);
    buffer_free(&module->bytes);
}

static Mutant load_case(const char *name) {
    return (Mutant){.bytes =
                        load_input(path_format("corpus/regression/cases/%s.spvasm", name).text)};
}

typedef struct {
    Observer *observer;
    Settings settings;
    Fault fault;
} Goal;

static ShrinkAnswer keeps_fault(void *context, Bytes candidate) {
    Goal *goal = context;
    const RunResult *result =
        observer_run_with(goal->observer, candidate, &goal->settings, RUN_QUICK);
    return result->faults.count && text_equal(first_fault(result).id, goal->fault.id)
               ? SHRINK_ACCEPT
               : SHRINK_REJECT;
}

static void expect_fault_recovery(const char *name, const char *subject_name, const char *flags) {
    Subject subject = require_subject(subject_name);
    Error error;
    Goal goal = {.observer = observer_open(&subject, false, &error)};
    cr_assert(goal.observer, "%s", error.text);
    TEXT_COPY(goal.settings.flags, flags);
    Mutant module = load_case(name);
    const RunResult *result =
        observer_run_with(goal.observer, buffer_bytes(&module.bytes), &goal.settings, RUN_QUICK);
    cr_assert(result->faults.count);
    goal.fault = first_fault(result);
    expect_recovery(&module, keeps_fault, &goal);
    observer_close(goal.observer);
}

#define BURIED_CASE(test, name, subject, flags)                                                    \
    Test(buried, test) {                                                                           \
        expect_fault_recovery(name, subject, flags);                                               \
    }

BURIED_CASE(typeless_index, "raw-chain-typeless-index", "val@2026.4", "")
BURIED_CASE(integer_base, "raw-chain-integer-base", "val@2026.4", "")
BURIED_CASE(float_element, "ptr-chain-float-element", "val@2023.1", "")
BURIED_CASE(null_matrix, "null-matrix", "opt@2023.1", "--ccp")
BURIED_CASE(iadd_on_bool, "iadd-on-bool", "spirv-to-llvm@15", "")
BURIED_CASE(iadd_mixed_types, "iadd-mixed-types", "spirv-to-llvm@15", "")
BURIED_CASE(callee_is_constant, "callee-is-constant", "spirv-to-llvm@15", "")
BURIED_CASE(short_word_count, "short-word-count", "spirv-to-llvm@15", "")

static ShrinkAnswer is_valid_with_opcode(void *opcode, Bytes candidate) {
    return count_instructions(candidate, *(uint32_t *)opcode) > 0 &&
                   validate(candidate, "")->verdict == VERDICT_ACCEPTED
               ? SHRINK_ACCEPT
               : SHRINK_REJECT;
}

Test(buried, valid_raw_chain) {
    require_subject("val@2026.4");
    Mutant module = load_case("raw-chain-valid");
    expect_recovery(&module, is_valid_with_opcode,
                    &(uint32_t){grammar_opcode_value("OpRawAccessChainNV")});
}

// Whether it is valid and stores a negation, directly or as the second value of a phi.
static ShrinkAnswer stores_negation(void *context, Bytes candidate) {
    Module module = {0};
    module_parse(&module, candidate);
    bool is_stored = false;
    FOR_EACH_INSTRUCTION (store, &module) {
        if (store->opcode != SpvOpStore)
            continue;
        const Instruction *value = module_definition(&module, instruction_operand(store, 1));
        if (instruction_is(value, SpvOpPhi))
            value = module_definition(&module, instruction_operand(value, 4));
        is_stored |= instruction_is(value, SpvOpSNegate);
    }
    module_free(&module);
    return is_stored ? is_valid_with_opcode(context, candidate) : SHRINK_REJECT;
}

Test(shrink, a_loop_goes_if_it_only_hands_on_the_value_of_its_back_edge) {
    require_subject("val@2026.4");
    Buffer module = assemble(
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "
        "\"main\"\n"
        "%void = OpTypeVoid\n%int = OpTypeInt 32 1\n%bool = OpTypeBool\n%one = OpConstant %int 1\n"
        "%again = OpUndef %bool\n%pointer = OpTypePointer Function %int\n"
        "%type = OpTypeFunction %void\n%main = OpFunction %void None %type\n%start = OpLabel\n"
        "%out = OpVariable %pointer Function\nOpBranch %header\n%header = OpLabel\n"
        "%phi = OpPhi %int %one %start %negated %latch\nOpLoopMerge %end %latch None\n"
        "OpBranch %latch\n%latch = OpLabel\n%negated = OpSNegate %int %one\n"
        "OpBranchConditional %again %header %end\n%end = OpLabel\nOpStore %out %phi\n"
        "OpReturn\nOpFunctionEnd\n");
    uint32_t *store = &(uint32_t){SpvOpStore};
    cr_assert_eq(stores_negation(store, buffer_bytes(&module)), SHRINK_ACCEPT);
    spirv_shrink(&module, SHRINK_THOROUGH, stores_negation, store);
    cr_expect_eq(count_instructions(buffer_bytes(&module), SpvOpPhi), 0);
    cr_expect_eq(count_instructions(buffer_bytes(&module), SpvOpLoopMerge), 0);
    buffer_free(&module);
}

Test(shrink, a_quick_run_trims_most_of_a_valid_module) {
    uint32_t opcode = SpvOpIEqual;
    Mutant module = mutant_of_text(BUSY_SHADER, "");
    bury(&module, is_valid_with_opcode, &opcode);
    size_t size = module.bytes.size;
    spirv_shrink(&module.bytes, SHRINK_QUICK, is_valid_with_opcode, &opcode);
    cr_expect_lt(module.bytes.size, size / 4, "%zu of %zu bytes", module.bytes.size, size);
    buffer_free(&module.bytes);
}

// Accepts candidates by their hash, so that the shrinker meets every order of answers.
typedef struct {
    Buffer accepted;
    unsigned odds;
    size_t candidates;
    size_t stop_after;
} HashedAnswers;

static ShrinkAnswer answer_by_hash(void *context, Bytes candidate) {
    HashedAnswers *answers = context;
    if (candidate.size > answers->accepted.size || answers->candidates >= answers->stop_after)
        cr_assert_fail("candidate %zu has %zu bytes", answers->candidates, candidate.size);
    if (++answers->candidates == answers->stop_after)
        return SHRINK_STOP;
    if (hash_bytes(candidate) % answers->odds != 0 ||
        candidate.size < answers->accepted.size * 3 / 4)
        return SHRINK_REJECT;
    buffer_assign(&answers->accepted, candidate);
    return SHRINK_ACCEPT;
}

Test(shrink, any_bytes_end_as_the_last_accepted_candidate) {
    enum { INPUTS = 120, QUICK_CANDIDATES_MAX = 40 };
    Seeds seeds = seeds_load();
    Random random = {6};
    Mutant input = {0}, mutant = {0};
    for (unsigned round = 0; round < INPUTS; round++) {
        buffer_assign(&input.bytes, buffer_bytes(&seeds.items[round % seeds.count].bytes));
        for (unsigned left = random_below(&random, 6); left > 0; left--)
            if (mutate_once(spirv_mutator(), random_below(&random, spirv_mutator()->mutation_count),
                            &input, &input, &random, &mutant))
                mutants_swap(&input, &mutant);
        if (random_one_in(&random, 2))
            corrupt(&input.bytes, &random);
        bool is_quick = random_one_in(&random, 3);
        HashedAnswers answers = {.odds = 1 + random_below(&random, 12),
                                 .stop_after = 1 + random_below(&random, 400)};
        buffer_assign(&answers.accepted, buffer_bytes(&input.bytes));
        spirv_shrink(&input.bytes, is_quick ? SHRINK_QUICK : SHRINK_THOROUGH, answer_by_hash,
                     &answers);
        cr_assert(bytes_equal(buffer_bytes(&input.bytes), buffer_bytes(&answers.accepted)));
        cr_assert(!is_quick || answers.candidates <= QUICK_CANDIDATES_MAX);
        buffer_free(&answers.accepted);
    }
    buffer_free(&input.bytes);
    buffer_free(&mutant.bytes);
    seeds_free(&seeds);
}

static ShrinkAnswer has_marker(void *context, Bytes candidate) {
    (void)context;
    return candidate.size >= 4 && memmem(candidate.data, candidate.size, "MARK", 4) ? SHRINK_ACCEPT
                                                                                    : SHRINK_REJECT;
}

Test(shrink, words_that_do_not_parse_are_reduced_too) {
    Buffer module = assemble(BUSY_SHADER);
    for (unsigned word = 0; word < 100; word++)
        buffer_append(&module, word == 61 ? "MARK" : "\0\0\0\0", 4);
    spirv_shrink(&module, SHRINK_THOROUGH, has_marker, NULL);
    cr_expect_eq(module.size, (HEADER_WORDS + 1) * sizeof(uint32_t));
    buffer_free(&module);
}
