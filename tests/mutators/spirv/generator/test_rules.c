// The typing rules, checked against the real validator.
#include "mutators/spirv/generator/context.h"
#include "tests/mutators/spirv/generator/fixture.h"

#include <criterion/criterion.h>

TestSuite(rules, .init = fixture_open, .fini = fixture_close);

static void require_recent_spirv(void) {
    require_subject("val@2026.4");
    if (!grammar_opcode_named("OpAbortKHR"))
        cr_skip_test("SPIRV-Headers are older than the rules");
}

static bool build_once(const Production *production) {
    Attempt attempt = {.careful = true};
    context_start_module(&fixture, production);
    knowledge_begin_trial(&fixture, production, &attempt);
    generate_production(&fixture, production, &attempt);
    return fixture_learn(false);
}

static bool is_accepted_within(const Production *production, unsigned tries) {
    while (tries--)
        if (build_once(production))
            return true;
    return false;
}

static const Production *production_for(const GrammarEntry *entry) {
    const RuleSet *rule_set = &fixture.knowledge->rule_set;
    for (size_t i = 0; i < rule_set->production_count; i++)
        if (rule_set->productions[i].entry == entry)
            return &rule_set->productions[i];
    return NULL;
}

static void expect_productions(const GrammarTable *table) {
    for (size_t i = 0; i < table->count; i++)
        cr_expect_not_null(production_for(&table->entries[i]), "%s", table->entries[i].name);
}

Test(rules, everything_in_the_grammar_is_a_production) {
    static const OperandKind kinds[] = {KIND_BuiltIn,    KIND_Decoration,     KIND_ExecutionMode,
                                        KIND_Capability, KIND_ExecutionModel, KIND_StorageClass};
    expect_productions(&grammar_opcodes);
    for (size_t i = 0; i < grammar_set_count; i++)
        expect_productions(&grammar_sets[i].instructions);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        expect_productions(&grammar_kinds[kinds[i]].enumerants);
}

Test(rules, name_only_what_the_grammar_has) {
    require_recent_spirv();
    const RuleSet *rule_set = &fixture.knowledge->rule_set;
    cr_assert_eq(rule_set->unmatched_count, 0, "first: %s", rule_set->first_unmatched);
}

Test(rules, every_strict_rule_for_an_instruction_gives_accepted_modules) {
    require_recent_spirv();
    const RuleSet *rule_set = &fixture.knowledge->rule_set;
    for (const Production *production = rule_set->productions;
         production < rule_set->productions + rule_set->production_count; production++)
        if (production->rule && !production->rule->loose && !production->is_enumerant &&
            !is_accepted_within(production, 200))
            cr_expect_fail("%s: %s", production->entry->name, fixture_validate()->message);
}

Test(rules, accepted_modules_have_most_opcodes) {
    require_subject("val");
    const RuleSet *rule_set = &fixture.knowledge->rule_set;
    for (const Production *production = rule_set->productions;
         production < rule_set->productions + rule_set->production_count; production++)
        if (!production->set && !production->is_enumerant)
            is_accepted_within(production, 8);
    cr_assert_geq(fixture.knowledge->accepted_opcodes.count, grammar_opcodes.count * 3 / 4);
}

Test(rules, an_instruction_without_a_rule_is_learned) {
    require_subject("val");
    Production *production = (Production *)production_for(grammar_opcode(SpvOpFOrdLessThan));
    production->rule = NULL;
    fixture_mix.chooses_environment = false;
    cr_assert(is_accepted_within(production, 5000));
    unsigned accepted = 0;
    for (unsigned i = 0; i < 200; i++)
        accepted += build_once(production);
    cr_assert_geq(accepted, 100, "%u of 200", accepted);
}
