// Writing one operand of a comparison in place of the other.
#include "mutators/substitution.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

static const char MODULE[] = "; Version: 1.3\n"
                             "OpCapability Int64\n"
                             "OpName %1 \"an_old_name\"\n"
                             "%1 = OpTypeInt 32 1\n"
                             "%2 = OpTypeInt 64 0\n"
                             "%3 = OpConstant %1 -70000\n"
                             "%4 = OpConstant %2 0x1122334455\n"
                             "%5 = OpTypeSampler\n";

static Substitution numbers(int64_t seen, int64_t wanted, uint8_t size) {
    Substitution substitution = {.is_number = true, .seen.size = size, .wanted.size = size};
    memcpy(substitution.seen.bytes, &seen, size);
    memcpy(substitution.wanted.bytes, &wanted, size);
    return substitution;
}

static Substitution strings(const char *seen, const char *wanted) {
    Substitution substitution = {.seen.size = (uint8_t)strlen(seen),
                                 .wanted.size = (uint8_t)strlen(wanted)};
    memcpy(substitution.seen.bytes, seen, substitution.seen.size);
    memcpy(substitution.wanted.bytes, wanted, substitution.wanted.size);
    return substitution;
}

static bool can_give(Substitution substitution, Language language, Bytes input, Bytes expected) {
    Random random = {1};
    Buffer output = {0};
    bool gave = false;
    for (int tries = 0; tries < 40 && !gave; tries++)
        gave = substitution_apply(&substitution, language, input, &random, &output) &&
               bytes_equal(buffer_bytes(&output), expected);
    buffer_free(&output);
    return gave;
}

// The module must come out as if its text had been changed so.
static void expect_module(Substitution substitution, const char *old, const char *new) {
    const char *place = strstr(MODULE, old);
    Buffer text = {0};
    buffer_printf(&text, "%.*s%s%s", (int)(place - MODULE), MODULE, new, place + strlen(old));
    Buffer input = assemble(MODULE), expected = assemble(buffer_text(&text));
    cr_expect(can_give(substitution, LANGUAGE_SPIRV, buffer_bytes(&input), buffer_bytes(&expected)),
              "%s", new);
    buffer_free(&text);
    buffer_free(&input);
    buffer_free(&expected);
}

Test(substitution, finds_a_number_of_any_width_in_a_module) {
    expect_module(numbers(-70000, 123456, 4), "-70000", "123456");
    expect_module(numbers(-70000, 123456, 4), "-70000", "123457");
    expect_module(numbers(-70000, -5, 8), "-70000", "-5");
    expect_module(numbers(0x1122334455, 0x6677889900, 8), "0x1122334455", "0x6677889900");
    expect_module(numbers(SpvOpTypeSampler, SpvOpTypeEvent, 4), "OpTypeSampler", "OpTypeEvent");
}

Test(substitution, keeps_the_word_count_of_a_string_true) {
    expect_module(strings("old", "new"), "old", "new");
    expect_module(strings("old", "exceedingly_long"), "old", "exceedingly_long");
    expect_module(strings("an_old_name", "x"), "an_old_name", "x");
}

Test(substitution, writes_numbers_and_words_into_text) {
    Bytes input = bytes_of_text("add i32 %a, -12");
    cr_expect(
        can_give(numbers(-12, 4096, 4), LANGUAGE_LLVM, input, bytes_of_text("add i32 %a, 4096")));
    cr_expect(
        can_give(strings("add", "udiv"), LANGUAGE_LLVM, input, bytes_of_text("udiv i32 %a, -12")));
}

Test(substitution, does_not_apply_where_the_value_is_absent) {
    Buffer input = assemble(MODULE), output = {0};
    const Substitution absent[] = {numbers(987654, 1, 4), numbers(-70000, 1LL << 40, 8),
                                   strings("other", "x"), strings("", "x")};
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        cr_expect_not(substitution_apply(&absent[i], LANGUAGE_SPIRV, buffer_bytes(&input),
                                         &(Random){1}, &output));
    buffer_free(&input);
    buffer_free(&output);
}
