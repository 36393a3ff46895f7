// The typing rules, checked against the real validator.
#include "mutators/spirv/generator/context.h"
#include "tests/mutators/generator/workshop.h"

#include <criterion/criterion.h>

TestSuite(rules, .init = workshop_open, .fini = workshop_close);

static void require_recent_spirv(void) {
    require_subject("val@2026.4");
    if (!grammar_opcode_named("OpAbortKHR"))
        cr_skip_test("SPIRV-Headers are older than the rules");
}

static bool build_once(const Topic *topic) {
    Attempt attempt = {.careful = true};
    context_start_module(&workshop, topic);
    knowledge_begin_trial(&workshop, topic, &attempt);
    generate_topic(&workshop, topic, &attempt);
    return workshop_learn(false);
}

static bool is_accepted_within(const Topic *topic, unsigned tries) {
    while (tries--)
        if (build_once(topic))
            return true;
    return false;
}

static const Topic *topic_for(const GrammarEntry *entry) {
    const Rulebook *book = &workshop.knowledge->book;
    for (size_t i = 0; i < book->topic_count; i++)
        if (book->topics[i].entry == entry)
            return &book->topics[i];
    return NULL;
}

static void expect_topics(const GrammarTable *table) {
    for (size_t i = 0; i < table->count; i++)
        cr_expect_not_null(topic_for(&table->entries[i]), "%s", table->entries[i].name);
}

Test(rules, everything_in_the_grammar_is_a_topic) {
    static const OperandKind kinds[] = {KIND_BuiltIn,    KIND_Decoration,     KIND_ExecutionMode,
                                        KIND_Capability, KIND_ExecutionModel, KIND_StorageClass};
    expect_topics(&grammar_opcodes);
    for (size_t i = 0; i < grammar_set_count; i++)
        expect_topics(&grammar_sets[i].instructions);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        expect_topics(&grammar_kinds[kinds[i]].enumerants);
}

Test(rules, name_only_what_the_grammar_has) {
    require_recent_spirv();
    const Rulebook *book = &workshop.knowledge->book;
    cr_assert_eq(book->unmatched_count, 0, "first: %s", book->first_unmatched);
}

Test(rules, every_strict_rule_for_an_instruction_gives_accepted_modules) {
    require_recent_spirv();
    const Rulebook *book = &workshop.knowledge->book;
    for (const Topic *topic = book->topics; topic < book->topics + book->topic_count; topic++)
        if (topic->rule && !topic->rule->loose && !topic->is_enumerant &&
            !is_accepted_within(topic, 200))
            cr_expect_fail("%s: %s", topic->entry->name, workshop_validate()->message);
}

Test(rules, accepted_modules_have_most_opcodes) {
    require_subject("val");
    const Rulebook *book = &workshop.knowledge->book;
    for (const Topic *topic = book->topics; topic < book->topics + book->topic_count; topic++)
        if (!topic->set && !topic->is_enumerant)
            is_accepted_within(topic, 8);
    cr_assert_geq(workshop.knowledge->accepted_opcodes.count, grammar_opcodes.count * 3 / 4);
}

Test(rules, an_instruction_without_a_rule_is_learned) {
    require_subject("val");
    Topic *topic = (Topic *)topic_for(grammar_opcode(SpvOpFOrdLessThan));
    topic->rule = NULL;
    workshop_mix.chooses_environment = false;
    cr_assert(is_accepted_within(topic, 5000));
    unsigned accepted = 0;
    for (unsigned i = 0; i < 200; i++)
        accepted += build_once(topic);
    cr_assert_geq(accepted, 100, "%u of 200", accepted);
}
