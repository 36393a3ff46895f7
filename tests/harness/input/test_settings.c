#include "base/memory.h"
#include "harness/input/input.h"
#include "spirv/grammar.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

Test(settings, go_after_every_instruction_of_the_earlier_sections) {
    static const char *const names[] = {"OpConditionalCapabilityINTEL",
                                        "OpConditionalExtensionINTEL",
                                        "OpConditionalEntryPointINTEL", "OpExecutionModeId"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint32_t opcode = grammar_opcode_value(names[i]);
        if (opcode == GRAMMAR_ABSENT)
            continue;
        uint32_t words[] = {SpvMagicNumber,     0x10000, 0, 1, 0, 1 << 16 | opcode,
                            1 << 16 | SpvOpName};
        Bytes bare = {(const uint8_t *)words, sizeof words};
        Buffer input = {0};
        cr_assert(settings_embed(LANGUAGE_SPIRV, bare, &(Settings){.flags = "-O"}, &input));
        cr_assert_eq(((const uint32_t *)input.data)[6] & 0xffff, SpvOpSourceExtension, "%s",
                     names[i]);
        cr_assert_eq(settings_instructions_before(bare), 1);
        buffer_free(&input);
    }
}

Test(settings, a_comment_may_be_indented_and_spaced_with_tabs) {
    Settings settings;
    Buffer bare = {0};
    settings_extract(LANGUAGE_LLVM,
                     bytes_of_text("a\n \t; spvhound-settings:\tenv=e\t-x  -y \r\nb\n"), &settings,
                     &bare);
    cr_assert_str_eq(settings.environment, "e");
    cr_assert_str_eq(settings.flags, "-x -y");
    cr_assert_str_eq(buffer_text(&bare), "a\nb\n");
    buffer_free(&bare);
}

Test(settings, a_comment_in_assembly_outlasts_assembling) {
    Input input;
    Error error;
    Settings settings;
    Bytes text = bytes_of_text("; spvhound-settings: env=vulkan1.1 --ccp\nOpCapability Shader\n");
    cr_assert(input_from_bytes("a.spvasm", text, &input, &error) &&
                  input_convert(&input, LANGUAGE_SPIRV, "a.spvasm", &error),
              "%s", error.text);
    settings_extract(LANGUAGE_SPIRV, buffer_bytes(&input.bytes), &settings, NULL);
    cr_assert_str_eq(settings.environment, "vulkan1.1");
    cr_assert_str_eq(settings.flags, "--ccp");
    input_free(&input);
}
