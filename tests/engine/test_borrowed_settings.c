#include "engine/input_mutator.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

// Returns the flags of an input that had `own`, after it was offered those of another.
static Settings borrow(const char *subject_name, Buffer bare, Settings own, Settings lent) {
    Subject subject = require_subject(subject_name);
    Language language = subject.target->language;
    Error error;
    InputMutator *mutator = input_mutator_open(&subject, &error);
    cr_assert(mutator, "%s", error.text);
    Buffer input = {0}, lender = {0};
    settings_embed(language, buffer_bytes(&bare), &own, &input);
    settings_embed(language, buffer_bytes(&bare), &lent, &lender);
    input_mutator_borrow_settings(mutator, buffer_bytes(&lender), &input);
    settings_extract(language, buffer_bytes(&input), &own, NULL);
    input_mutator_close(mutator);
    buffer_free(&input);
    buffer_free(&lender);
    buffer_free(&bare);
    return own;
}

Test(borrowed_settings, bring_the_passes_and_leave_the_environment) {
    Settings result =
        borrow("opt", assemble("OpCapability Shader"), (Settings){"vulkan1.1", "--ccp"},
               (Settings){"spv1.0", "--ssa-rewrite --loop-peeling"});
    cr_expect_str_eq(result.flags, "--ssa-rewrite --loop-peeling");
    cr_expect_str_eq(result.environment, "vulkan1.1");
}

Test(borrowed_settings, never_turn_a_kernel_into_a_shader) {
    Buffer module = {0};
    buffer_append_text(&module, "declare void @f()\n");
    Settings result = borrow("llc", module, (Settings){"", "-O2"},
                             (Settings){"", "-mtriple=spirv-unknown-vulkan1.3-compute"});
    cr_expect_str_eq(result.flags, "-O2");
}
