// Every SPIR-V mutation on modules that are large in one way each. One that takes quadratic time
// meets the time-out.
#include "base/memory.h"
#include "mutators/spirv/spirv_mutator.h"
#include "tests/mutators/spirv/generator/fixture.h"

#include <criterion/criterion.h>
#include <sanitizer/allocator_interface.h>

enum { COUNT = 20000, MEMORY_PER_BYTE = 100 };

TestSuite(scale, .init = fixture_open, .fini = fixture_close, .timeout = 300);

static Id add(uint32_t opcode, Id type, Words operands) {
    Instruction *made = build_detached(&fixture, opcode, type, operands);
    bool is_global = opcode_section(opcode) == SECTION_GLOBAL;
    module_insert(fixture.module, is_global ? fixture.global_cursor : fixture.cursor, made);
    return instruction_result(made);
}

// Returns a 32-bit constant.
static Id start_module(void) {
    fixture.cursor = function_entry(build_entry_point(&fixture, SpvExecutionModelGLCompute))->next;
    Id one = build_uint(&fixture, 1);
    fixture.global_cursor = module_find(fixture.module, SpvOpFunction);
    return one;
}

static void mutate_in_every_way(void) {
    Mutator *mutator = spirv_mutator_create(&fixture_mix);
    MutationRequest request = {.input = fixture_bytes(), .max_size = SIZE_MAX};
    request.donor = request.input;
    Mutant mutant = {0};
    size_t limit = __sanitizer_get_current_allocated_bytes() + MEMORY_PER_BYTE * request.input.size;
    for (; request.mutation < mutator->mutation_count; request.mutation++) {
        mutator->mutate(mutator, &request, fixture.random, &mutant);
        cr_expect_leq(__sanitizer_get_current_allocated_bytes(), limit, "%s",
                      mutator->mutations[request.mutation].name);
    }
    buffer_free(&mutant.bytes);
    mutator->destroy(mutator);
}

Test(scale, a_long_chain_of_values) {
    Id value = start_module();
    for (unsigned i = 0; i < COUNT; i++)
        value = add(SpvOpIAdd, value_type(fixture.module, value), WORDS(value, value));
    mutate_in_every_way();
}

Test(scale, a_long_chain_of_blocks) {
    start_module();
    for (unsigned i = 0; i < COUNT / 2; i++) {
        add(SpvOpBranch, 0, WORDS(fixture.module->bound));
        add(SpvOpLabel, 0, NO_WORDS);
    }
    mutate_in_every_way();
}

Test(scale, types_that_double_at_each_level_and_a_variable_of_each) {
    Id type = value_type(fixture.module, start_module());
    for (unsigned i = 0; i < COUNT / 3; i++) {
        type = add(SpvOpTypeStruct, 0, WORDS(type, type));
        Id pointer = add(SpvOpTypePointer, 0, WORDS(SpvStorageClassPrivate, type));
        add(SpvOpVariable, pointer, WORDS(SpvStorageClassPrivate));
    }
    mutate_in_every_way();
}
