// Wild words get into every kind of operand, and past the parser where it lets them.
#include "base/memory.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef void (*Tally)(const Module *module, unsigned *counts);

static void tally_mutants(const char *mutation, unsigned per_seed, Tally tally, unsigned *counts) {
    Seeds seeds = seeds_load();
    Random random = {1};
    Mutant mutant = {0};
    Module module = {0};
    size_t number = mutation_named(spirv_mutator(), mutation);
    for (size_t i = 0; i < seeds.count * per_seed; i++) {
        const Mutant *seed = &seeds.items[i % seeds.count];
        cr_assert(mutate_once(spirv_mutator(), number, seed, seed, &random, &mutant));
        module_parse(&module, buffer_bytes(&mutant.bytes));
        tally(&module, counts);
    }
    module_free(&module);
    buffer_free(&mutant.bytes);
    seeds_free(&seeds);
}

static bool is_negative(uint32_t word) {
    return word > INT32_MAX;
}

// A scope or a semantics counts by its constant.
static void tally_kinds(const Module *module, unsigned *counts) {
    FOR_EACH_INSTRUCTION (instruction, module) {
        FOR_EACH_OPERAND (operand, module, instruction) {
            uint64_t value = instruction->operands[operand.index];
            if ((operand.kind == KIND_IdScope || operand.kind == KIND_IdMemorySemantics) &&
                !constant_integer(module, (Id)value, &value))
                continue;
            counts[operand.kind] += is_negative((uint32_t)value);
        }
    }
}

Test(wild, words_reach_the_rare_kinds_of_operand_too) {
    static const OperandKind kinds[] = {
        KIND_IdRef,         KIND_IdScope,     KIND_IdMemorySemantics, KIND_LiteralExtInstInteger,
        KIND_BuiltIn,       KIND_Capability,  KIND_Decoration,        KIND_Dim,
        KIND_ExecutionMode, KIND_ImageFormat, KIND_ImageOperands,     KIND_LoopControl,
        KIND_MemoryAccess,  KIND_MemoryModel, KIND_SelectionControl,  KIND_StorageClass};
    unsigned *counts = memory_zeroed(grammar_kind_count, sizeof *counts);
    tally_mutants("word-wild", 60, tally_kinds, counts);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        cr_expect_geq(counts[kinds[i]], 2, "%s", grammar_kinds[kinds[i]].name);
    free(counts);
}

// Two counts for each set: outside functions and inside.
static void tally_sets(const Module *module, unsigned *counts) {
    FOR_EACH_INSTRUCTION (instruction, module) {
        const ExtendedSet *set = module_extended_set(module, instruction_operand(instruction, 2));
        if (instruction->opcode == SpvOpExtInst && set &&
            is_negative(instruction_operand(instruction, 3)))
            counts[(set - grammar_sets) * 2 + (enclosing_function(instruction) != NULL)]++;
    }
}

// Such a number is no value of a C++ enumeration that ends at 0x7fffffff, as those of the sets do.
Test(wild, one_mutant_in_200_has_a_negative_number_of_any_one_set_in_either_place) {
    enum { PER_SEED = 60 };
    TextList seeds = shipped_seeds("spirv");
    unsigned *counts = memory_zeroed(grammar_set_count * 2, sizeof *counts);
    tally_mutants("word-extended", PER_SEED, tally_sets, counts);
    for (size_t i = 0; i < grammar_set_count * 2; i++)
        cr_expect_geq(counts[i], seeds.count * PER_SEED / 200, "%s: %u",
                      grammar_sets[i / 2].import_name, counts[i]);
    free(counts);
    text_list_free(&seeds);
}

Test(wild, the_number_of_a_non_semantic_instruction_gets_past_the_parser) {
    Mutant parent = mutant_of_text("; Version: 1.3\n"
                                   "OpCapability Shader\n"
                                   "OpCapability Linkage\n"
                                   "OpMemoryModel Logical GLSL450\n",
                                   "");
    Mutant mutant = {0};
    Random random = {1};
    size_t number = mutation_named(spirv_mutator(), "word-extended");
    unsigned accepted = 0;
    for (unsigned i = 0; i < 100; i++)
        accepted += mutate_once(spirv_mutator(), number, &parent, &parent, &random, &mutant) &&
                    validate_mutant(&mutant)->verdict == VERDICT_ACCEPTED;
    cr_expect_geq(accepted, 10);
    buffer_free(&parent.bytes);
    buffer_free(&mutant.bytes);
}
