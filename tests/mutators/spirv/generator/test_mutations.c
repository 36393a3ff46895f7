// What the generator's mutations should do, checked with the real validator.
#include "mutators/spirv/generator/diagnostic.h"
#include "mutators/spirv/generator/vary.h"
#include "tests/mutators/spirv/generator/fixture.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(generator, .init = fixture_open, .fini = fixture_close);

// Valid with the capability Float64, the mode LocalSize and a sum of two doubles.
static Buffer shader(const char *capability, const char *mode, const char *addend) {
    Buffer text = {0};
    buffer_printf(&text,
                  "; SPIR-V\n; Version: 1.3\n"
                  "OpCapability Shader\nOpCapability %s\nOpMemoryModel Logical GLSL450\n"
                  "OpEntryPoint GLCompute %%main \"main\"\n%s\n"
                  "%%void = OpTypeVoid\n%%action = OpTypeFunction %%void\n"
                  "%%real = OpTypeFloat 64\n%%int = OpTypeInt 32 0\n"
                  "%%half = OpConstant %%real 0.5\n%%one = OpConstant %%int 1\n"
                  "%%main = OpFunction %%void None %%action\n%%entry = OpLabel\n"
                  "%%sum = OpFAdd %%real %%half %%%s\n"
                  "%%pair = OpIMul %%int %%one %%one\nOpReturn\nOpFunctionEnd\n",
                  capability, mode, addend);
    Buffer binary = assemble(buffer_text(&text));
    buffer_free(&text);
    return binary;
}

static const char LOCAL_SIZE[] = "OpExecutionMode %main LocalSize 1 1 1";
static const char VULKAN[] = "vulkan1.1";

typedef struct {
    unsigned applied;
    unsigned accepted;
    unsigned matched; // messages that hold the wanted text
} Tally;

static Tally mutate_many(Buffer parent, const char *mutation, unsigned tries, const char *wanted) {
    require_subject("val");
    fixture_load(buffer_bytes(&parent), VULKAN);
    fixture_learn(true);
    Tally tally = {0};
    while (tries--) {
        fixture_load(buffer_bytes(&parent), VULKAN);
        if (!fixture_apply(mutation))
            continue;
        tally.applied++;
        tally.matched += strstr(fixture_validate()->message, wanted) != NULL;
        tally.accepted += fixture_learn(false);
    }
    buffer_free(&parent);
    return tally;
}

static Buffer valid_shader(void) {
    return shader("Float64", LOCAL_SIZE, "half");
}

Test(generator, each_breaking_mutation_draws_its_kind_of_diagnostic) {
    static const char *const expectations[][2] = {
        {"generate-broken", "Result Type"},
        {"insert-any", "Result Type"},
        {"insert-spec-operation", "Specialization constant operation"},
        {"decorate-any", "decoration on target"},
        {"near-miss-operand", "operands to be of Result Type"},
        {"operand-count", "parameter count"},
        {"sibling-opcode", "type as Result Type"},
        {"drop-requirement", "requires the Float64 capability"},
        {"change-context", "is not allowed by"},
    };
    for (size_t i = 0; i < COUNT_OF(expectations); i++)
        cr_expect_gt(
            mutate_many(valid_shader(), expectations[i][0], 200, expectations[i][1]).matched, 0,
            "%s", expectations[i][0]);
}

Test(generator, whole_modules_are_mostly_accepted_and_broken_ones_mostly_not) {
    Tally whole = mutate_many(valid_shader(), "generate", 600, "");
    Tally broken = mutate_many(valid_shader(), "generate-broken", 600, "");
    cr_assert_gt(whole.accepted * 2, whole.applied, "%u of %u", whole.accepted, whole.applied);
    cr_assert_lt(broken.accepted * 2, broken.applied);
}

Test(generator, a_mix_limits_the_flavour_version_and_environment) {
    fixture_mix = (MutationMix){.flavour = FLAVOUR_KERNEL, .newest_spirv_minor = 2};
    unsigned applied = 0;
    for (unsigned i = 0; i < 500; i++) {
        if (!fixture_apply("generate"))
            continue;
        applied++;
        cr_assert(builder_is_kernel(&fixture));
        cr_assert_leq(module_minor_version(fixture.module), 2);
        cr_assert_str_empty(fixture.environment);
    }
    cr_assert_gt(applied, 450, "%u", applied);
}

Test(generator, nine_in_ten_typed_insertions_into_the_seeds_are_accepted) {
    require_subject("val");
    TextList seeds = shipped_seeds("spirv");
    Buffer bare = {0};
    Tally tally = {0};
    for (size_t i = 0; i < seeds.count; i++) {
        Buffer seed = load_input(seeds.items[i]);
        Settings settings;
        settings_extract(LANGUAGE_SPIRV, buffer_bytes(&seed), &settings, &bare);
        bool is_valid =
            validate(buffer_bytes(&bare), settings.environment)->verdict == VERDICT_ACCEPTED;
        for (unsigned round = 0; is_valid && round < 40; round++) {
            fixture_load(buffer_bytes(&bare), settings.environment);
            if (!fixture_apply("insert-typed"))
                continue;
            cr_assert_not(bytes_equal(fixture_bytes(), buffer_bytes(&bare)));
            tally.applied++;
            tally.accepted += fixture_learn(false);
        }
        buffer_free(&seed);
    }
    cr_assert_geq(tally.applied, seeds.count * 20);
    cr_assert_geq(tally.accepted * 10, tally.applied * 9, "%u of %u", tally.accepted,
                  tally.applied);
    buffer_free(&bare);
    text_list_free(&seeds);
}

Test(generator, a_repair_supplies_what_the_message_names) {
    Tally capability = mutate_many(shader("Int64", LOCAL_SIZE, "half"), "repair", 20, "");
    cr_assert_eq(capability.accepted, 20);
    Tally mode = mutate_many(shader("Float64", "", "half"), "repair", 40, "");
    cr_assert_gt(mode.accepted, 0);
    cr_assert_eq(mutate_many(valid_shader(), "repair", 20, "").applied, 0);
}

Test(generator, the_position_leads_to_the_blamed_instruction) {
    require_subject("val");
    Buffer parent = shader("Float64", LOCAL_SIZE, "one");
    fixture_load(buffer_bytes(&parent), VULKAN);
    cr_assert_null(fixture.focus);
    cr_assert_not(fixture_learn(true));
    fixture_load(buffer_bytes(&parent), VULKAN);
    cr_assert(instruction_is(fixture.focus, SpvOpFAdd));
    cr_assert_not_null(strstr(fixture.diagnostic, "FAdd"));
    buffer_free(&parent);
}

Test(generator, messages_have_one_shape_whatever_their_numbers) {
    cr_assert_eq(diagnostic_shape("ID '5[%5]' is bad\n  OpNop"),
                 diagnostic_shape("ID '71[%71]' is bad"));
    cr_assert_neq(diagnostic_shape("ID '5[%5]' is bad"), diagnostic_shape("ID '5[%5]' is odd"));
}

Test(generator, one_rule_has_one_wording_for_every_opcode) {
    cr_assert_eq(diagnostic_wording("Expected int type: IAdd"),
                 diagnostic_wording("Expected int type: ISub"));
    cr_assert_neq(diagnostic_wording("Expected int type: IAdd"),
                  diagnostic_wording("Expected float type: IAdd"));
}

Test(generator, a_varied_function_is_mostly_a_function_of_another_type) {
    Buffer parent = valid_shader();
    unsigned retyped = 0;
    for (unsigned i = 0; i < 100; i++) {
        fixture_load(buffer_bytes(&parent), VULKAN);
        const Instruction *old = module_find(fixture.module, SpvOpFunction);
        const Instruction *new =
            module_definition(fixture.module, vary_id(&fixture, instruction_result(old)));
        retyped += instruction_is(new, SpvOpFunction) &&
                   instruction_operand(new, 3) != instruction_operand(old, 3);
    }
    cr_expect_geq(retyped, 35);
    buffer_free(&parent);
}
