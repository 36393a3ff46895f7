#include "base/log.h"
#include "base/memory.h"
#include "campaign/run/seeds.h"
#include "cli/command.h"
#include "engine/input_mutator.h"
#include "mutators/schedule.h"

#include <inttypes.h>

enum { DEFAULT_COUNT = 10, COUNT_MAX = 10000000, TRIES_PER_MUTANT = 1000 };

// The target whose mutators stand for each language.
static bool list_mutations(const char *target, Error *error) {
    Subject subject;
    InputMutator *input_mutator =
        catalog_find(target, &subject, error) ? input_mutator_open(&subject, error) : NULL;
    if (!input_mutator)
        return false;
    const Mutator *mutator = input_mutator_base(input_mutator);
    for (const Mutation *at = mutator->mutations; at < mutator->mutations + mutator->mutation_count;
         at++)
        printf("%-26s %-16s %-11s %s\n", at->name, language_name(subject.target->language),
               at->preserving ? "preserving" : "breaking", at->summary);
    input_mutator_close(input_mutator);
    return true;
}

static bool list_all(const char *target, Error *error) {
    if (target)
        return list_mutations(target, error);
    for (Language language = 0; catalog_usual_reader(language); language++)
        if (!list_mutations(catalog_usual_reader(language)->name, error))
            notice("%s", error->text);
    return true;
}

typedef struct {
    Subject subject;
    Input parent;
    BufferList donors;
    InputMutator *input_mutator;
    Schedule *schedule;
    size_t only; // past the mutator's list for any
    Random random;
} Mutating;

static bool open_parent(const Arguments *arguments, Mutating *mutating, Error *error) {
    Reproducer reproducer;
    Settings settings;
    Choice choice = arguments_choice(arguments);
    bool done = reproducer_open(arguments->operands.items[0], &reproducer, error);
    // Assembly stands for its module, unless the assembler is the target.
    Language language = reproducer.input.language;
    if (!choice.target)
        choice.target =
            catalog_usual_reader(language == LANGUAGE_SPIRV_TEXT ? LANGUAGE_SPIRV : language)->name;
    done = done && choice_subject(&choice, &mutating->subject, error) &&
           reproducer_prepare(&reproducer, &mutating->subject, &choice, &mutating->parent,
                              &settings, error);
    reproducer_close(&reproducer);
    return done;
}

static bool open_mutating(const Arguments *arguments, Mutating *mutating, Error *error) {
    if (!arguments_seed(arguments, &mutating->random.state, error) ||
        !open_parent(arguments, mutating, error) ||
        !seeds_gather_shipped(&mutating->subject, &mutating->donors, &(size_t){0}, error) ||
        !(mutating->input_mutator = input_mutator_open(&mutating->subject, error)))
        return false;
    buffer_list_add(&mutating->donors, buffer_bytes(&mutating->parent.bytes));
    const Mutator *mutator = input_mutator_base(mutating->input_mutator);
    mutating->schedule = schedule_create(mutator, &mutating->subject.target->mix);
    const char *only = arguments_text(arguments, "only", NULL);
    while (mutating->only < mutator->mutation_count &&
           !(only && text_equal(mutator->mutations[mutating->only].name, only)))
        mutating->only++;
    return !only || mutating->only < mutator->mutation_count ||
           fail(error, "%s has no mutation '%s'; `spvhound mutate --list` names them",
                language_name(mutating->parent.language), only);
}

// NULL if none applies.
static const Mutation *make_mutant(Mutating *mutating, Buffer *mutant) {
    const Mutator *mutator = input_mutator_base(mutating->input_mutator);
    for (int tries = 0; tries < TRIES_PER_MUTANT; tries++) {
        size_t mutation = mutating->only < mutator->mutation_count
                              ? mutating->only
                              : schedule_pick(mutating->schedule, &mutating->random, true);
        const Buffer *donor =
            &mutating->donors.items[random_below(&mutating->random, mutating->donors.count)];
        if (input_mutator_apply(mutating->input_mutator, mutation,
                                buffer_bytes(&mutating->parent.bytes), buffer_bytes(donor),
                                &mutating->random, mutant))
            return &mutator->mutations[mutation];
    }
    return NULL;
}

static bool write_mutants(const Arguments *arguments, Mutating *mutating, Error *error) {
    const char *folder = arguments_text(arguments, "out", "");
    uint64_t count = DEFAULT_COUNT, seed = mutating->random.state;
    bool done = arguments_number(arguments, "count", 1, COUNT_MAX, &count, error) &&
                folder_make(folder, error);
    Buffer mutant = {0};
    for (uint64_t number = 1; done && number <= count; number++) {
        const Mutation *mutation = make_mutant(mutating, &mutant);
        Bytes bytes = buffer_bytes(&mutant);
        done = mutation
                   ? file_write(path_format("%s/%04" PRIu64 "-%s%s", folder, number, mutation->name,
                                            input_extension(mutating->parent.language, bytes))
                                    .text,
                                bytes, error)
                   : fail(error, "%s: %s; `spvhound repro` tells whether it parses",
                          arguments->operands.items[0],
                          arguments_has(arguments, "only") ? "that mutation does not apply to it"
                                                           : "no mutation applies to it");
    }
    buffer_free(&mutant);
    if (done)
        printf("Wrote %" PRIu64 " mutants to %s, with seed %" PRIu64 ".\n", count, folder, seed);
    return done;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    if (arguments_has(arguments, "list"))
        return exit_status(list_all(arguments_text(arguments, "target", NULL), error));
    if (!arguments->operands.count || !*arguments_text(arguments, "out", ""))
        return exit_status(fail(error, "mutate needs FILE and --out DIR, or --list"));
    Mutating mutating = {0};
    bool done =
        open_mutating(arguments, &mutating, error) && write_mutants(arguments, &mutating, error);
    schedule_destroy(mutating.schedule);
    input_mutator_close(mutating.input_mutator);
    buffer_list_free(&mutating.donors);
    input_free(&mutating.parent);
    return exit_status(done);
}

static const Option OPTIONS[] = {
    {"out", "DIR", "where the mutants go", 'o'},
    {"only", "NAME", "use this mutation alone", 0},
    {"count", "N", "how many mutants (default: 10)", 0},
    {"seed", "N", "the random seed", 0},
    {"target", "T", "mutate as for this target, such as llvm-to-spirv@14 or as", 0},
    {"list", NULL, "name the mutations", 0},
    OPTION_VERBOSE,
    {0},
};

const Command command_mutate = {
    .name = "mutate",
    .operands = "FILE --out DIR",
    .summary = "Write mutants of one input",
    .options = OPTIONS,
    .operands_most = 1,
    .run = run,
};
