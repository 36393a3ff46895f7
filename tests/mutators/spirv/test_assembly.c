// The mutator and the shrinker of assembly text, against the real assembler.
#include "harness/exec/services.h"
#include "mutators/assembly/assembly_mutator.h"
#include "tests/mutators/spirv/modules.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>

static const Outcome *run_assembler(Bytes text) {
    Error error;
    const Outcome *outcome = service_run(&target_as, text, &(Settings){0}, &error);
    if (!outcome)
        cr_assert_fail("%s", error.text);
    return outcome;
}

static Mutant text_input(const char *text) {
    Mutant input = {0};
    buffer_append_text(&input.bytes, text);
    return input;
}

// Some mutant matches `text`, which the parent does not, and draws `message` from the assembler,
// or is accepted if that is NULL.
static const struct {
    const char *mutation;
    const char *text;
    const char *message;
} expectations[] = {
    {"number", "OpConstant %uint -", "negative number|Invalid"},
    {"string", "OpName %twice \".*\\\\", NULL},
    {"id", "OpIAdd %uint %x %[^x]", NULL},
    {"opcode", "%sum = Op[^I]", "Expected"},
    {"enumerant", "OpCapability [^S]", NULL},
    {"mask", "None\\|[A-Z]", NULL},
    {"raw-word", " !", NULL},
    {"token-kind", "^%[a-z]+ = [0-9\"]", "Invalid Opcode prefix|Expected"},
    {"insert-token", "OpLabel [^ ]", "Expected"},
    {"delete-token", "^%[a-zA-Z]+  Op", "'=' expected"},
    {"repeat-token", "%x %x %x", "Expected|expected|too long"},
    {"instruction", "Op[A-Za-z]+(KHR|NV|INTEL)", NULL},
    {"extended", "OpExtInst ", NULL},
    {"typed-literal", "OpTypeFloat", NULL},
    {"delete-lines", "OpBranchConditional.*\n%[^t]", NULL},
    {"copy-lines", "OpLabel\n.* OpType", "already been used"},
    {"splice", "Kernel|OpenCL", NULL},
    {"character", "[A-Za-z][\"\\\\][A-Za-z].*[^\"]$", "Invalid|Expected"},
    {"truncate", "= Op[A-Za-z]+ $", "end of (the )?stream|next instruction"},
};

Test(assembly, each_mutation_has_its_effect) {
    enum { TRIES_MAX = 2000 };
    Mutator *mutator = assembly_mutator_create();
    Mutant parent = text_input(BUSY_SHADER), donor = text_input(KERNEL), mutant = {0};
    cr_assert_eq(mutator->mutation_count, sizeof expectations / sizeof *expectations);
    for (size_t index = 0; index < mutator->mutation_count; index++) {
        size_t mutation = mutation_named(mutator, expectations[index].mutation);
        cr_assert_eq(count_matches(BUSY_SHADER, expectations[index].text), 0, "%s",
                     expectations[index].text);
        Random random = {7};
        bool is_shown = false;
        for (unsigned tries = 0; tries < TRIES_MAX && !is_shown; tries++) {
            if (!mutate_once(mutator, mutation, &parent, &donor, &random, &mutant) ||
                !count_matches(buffer_text(&mutant.bytes), expectations[index].text))
                continue;
            const Outcome *outcome = run_assembler(buffer_bytes(&mutant.bytes));
            const char *message = expectations[index].message;
            is_shown = message ? count_matches(outcome->message, message) > 0
                               : outcome->verdict == VERDICT_ACCEPTED;
        }
        cr_expect(is_shown, "%s", expectations[index].mutation);
    }
    buffer_free(&parent.bytes);
    buffer_free(&donor.bytes);
    buffer_free(&mutant.bytes);
    mutator->destroy(mutator);
}

Test(assembly, any_mutation_takes_any_bytes_and_changes_them) {
    enum { MUTANTS = 6000, PARENT_SIZE_MAX = 4096 };
    Mutator *mutator = assembly_mutator_create();
    Mutant parent = text_input(""), donor = text_input(BUSY_SHADER), mutant = {0};
    Random random = {8};
    for (unsigned made = 0; made < MUTANTS;) {
        if (random_one_in(&random, 10))
            corrupt(&parent.bytes, &random);
        size_t mutation = random_below(&random, mutator->mutation_count);
        if (!mutate_once(mutator, mutation, &parent, &donor, &random, &mutant))
            continue;
        made++;
        if (bytes_equal(buffer_bytes(&mutant.bytes), buffer_bytes(&parent.bytes)))
            cr_assert_fail("%s changed nothing", mutator->mutations[mutation].name);
        if (mutant.bytes.size <= PARENT_SIZE_MAX)
            mutants_swap(&parent, &mutant);
    }
    buffer_free(&parent.bytes);
    buffer_free(&donor.bytes);
    buffer_free(&mutant.bytes);
    mutator->destroy(mutator);
}

static ShrinkAnswer has_bad_capability(void *context, Bytes candidate) {
    (void)context;
    return count_matches(run_assembler(candidate)->message, "Invalid capability 'Sharer'")
               ? SHRINK_ACCEPT
               : SHRINK_REJECT;
}

Test(assembly, shrinking_leaves_only_the_fault) {
    Mutator *mutator = assembly_mutator_create();
    Buffer text = {0};
    buffer_printf(&text, "%sOpCapability Sharer ; a typo\n%s", BUSY_SHADER, KERNEL);
    mutator->shrink(mutator, &text, SHRINK_THOROUGH, has_bad_capability, NULL);
    cr_expect_str_eq(buffer_text(&text), "OpCapability Sharer");
    buffer_free(&text);
    mutator->destroy(mutator);
}
