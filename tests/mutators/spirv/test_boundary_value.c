#include "mutators/boundary_value.h"
#include "spirv/module.h"

#include <criterion/criterion.h>
#include <string.h>

enum { TYPE = 1, FIRST_CONSTANT = 10, CONSTANTS = 40, TRIES = 300 };

// Many constants, and with `uses_two` a comparison of the first two.
static Buffer make_module(bool uses_two) {
    Module module = {0};
    module_clear(&module, 0);
    module_insert(&module, NULL, instruction_create(&module, SpvOpTypeInt, WORDS(TYPE, 32, 0)));
    for (uint32_t i = 0; i < CONSTANTS; i++)
        module_insert(&module, NULL,
                      instruction_create(&module, SpvOpConstant,
                                         WORDS(TYPE, FIRST_CONSTANT + i, 1000 + 10 * i)));
    if (uses_two)
        module_insert(&module, NULL,
                      instruction_create(&module, SpvOpULessThan,
                                         WORDS(2, 3, FIRST_CONSTANT, FIRST_CONSTANT + 1)));
    Buffer bytes = {0};
    module_write(&module, &bytes);
    module_free(&module);
    return bytes;
}

static unsigned count_changes_of_first_constant(Bytes input, const TellingOpcodes *opcodes) {
    Random random = {1};
    Buffer output = {0};
    Module module = {0};
    unsigned count = 0;
    for (int i = 0; i < TRIES; i++) {
        cr_assert(boundary_value_apply(LANGUAGE_SPIRV, input, (BoundaryHints){0, opcodes}, &random,
                                       &output));
        module_parse(&module, buffer_bytes(&output));
        count += instruction_operand(module_definition(&module, FIRST_CONSTANT), 2) != 1000;
    }
    module_free(&module);
    buffer_free(&output);
    return count;
}

Test(boundary_value, it_prefers_the_operands_of_what_leads_to_the_goal) {
    Buffer with = make_module(true), without = make_module(false);
    TellingOpcodes opcodes = {0};
    cr_expect_lt(count_changes_of_first_constant(buffer_bytes(&with), &opcodes), TRIES / 20);
    telling_opcodes_add(&opcodes, buffer_bytes(&with), true);
    telling_opcodes_add(&opcodes, buffer_bytes(&without), false);
    cr_expect_gt(count_changes_of_first_constant(buffer_bytes(&with), &opcodes), TRIES / 7);
    telling_opcodes_free(&opcodes);
    buffer_free(&with);
    buffer_free(&without);
}

Test(boundary_value, in_text_it_changes_numbers_but_no_names_or_types) {
    Random random = {1};
    Buffer output = {0};
    BoundaryHints hints = {70001, &(TellingOpcodes){0}};
    bool has_constant = false;
    for (int i = 0; i < TRIES; i++) {
        cr_assert(boundary_value_apply(LANGUAGE_LLVM, bytes_of_text("%2 = add i32 %1, 5"), hints,
                                       &random, &output));
        cr_assert_eq(strncmp(buffer_text(&output), "%2 = add i32 %1, ", 17), 0);
        has_constant |= strcmp(buffer_text(&output) + 17, "70002") == 0;
    }
    cr_expect(has_constant);
    cr_expect_not(
        boundary_value_apply(LANGUAGE_LLVM, bytes_of_text("ret i32 %1"), hints, &random, &output));
    buffer_free(&output);
}
