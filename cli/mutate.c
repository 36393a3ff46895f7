#include "base/memory.h"
#include "campaign/notice.h"
#include "campaign/seeds.h"
#include "cli/command.h"
#include "harness/breeder.h"
#include "mutators/schedule.h"

#include <inttypes.h>

enum { DEFAULT_COUNT = 10, COUNT_MAX = 10000000, TRIES_PER_MUTANT = 1000 };

// The target whose mutators stand for each language.
static const char *const USUAL_TARGETS[] = {[LANGUAGE_SPIRV] = "val",
                                            [LANGUAGE_SPIRV_TEXT] = "as",
                                            [LANGUAGE_LLVM] = "llvm-to-spirv",
                                            [LANGUAGE_MLIR] = "mlir-to-llvm"};

static bool list_mutations(const char *target, Error *error) {
    Subject subject;
    Breeder *breeder = catalog_find(target, &subject, error) ? breeder_open(&subject, error) : NULL;
    if (!breeder)
        return false;
    const Mutator *mutator = breeder_mutator(breeder);
    for (const Mutation *at = mutator->mutations; at < mutator->mutations + mutator->mutation_count;
         at++)
        printf("%-26s %-16s %-11s %s\n", at->name, language_name(subject.target->language),
               at->preserving ? "preserving" : "breaking", at->summary);
    breeder_close(breeder);
    return true;
}

static bool list_all(const char *target, Error *error) {
    if (target)
        return list_mutations(target, error);
    for (size_t i = 0; i < COUNT_OF(USUAL_TARGETS); i++)
        if (!list_mutations(USUAL_TARGETS[i], error))
            notice("%s", error->text);
    return true;
}

typedef struct {
    Subject subject;
    Input parent;
    BufferList donors;
    Breeder *breeder;
    Schedule *schedule;
    size_t only; // past the mutator's list for any
    Random random;
} Nursery;

static bool open_parent(const Arguments *arguments, Nursery *nursery, Error *error) {
    Specimen specimen;
    Settings settings;
    Choice choice = arguments_choice(arguments);
    bool done = specimen_open(arguments->operands.items[0], &specimen, error);
    // Assembly stands for its module, unless the assembler is the target.
    Language language = specimen.input.language;
    if (!choice.target)
        choice.target = USUAL_TARGETS[language == LANGUAGE_SPIRV_TEXT ? LANGUAGE_SPIRV : language];
    done =
        done && choice_subject(&choice, &nursery->subject, error) &&
        specimen_prepare(&specimen, &nursery->subject, &choice, &nursery->parent, &settings, error);
    specimen_close(&specimen);
    return done;
}

static bool open_nursery(const Arguments *arguments, Nursery *nursery, Error *error) {
    if (!arguments_seed(arguments, &nursery->random.state, error) ||
        !open_parent(arguments, nursery, error) ||
        !seeds_gather(&(SubjectList){&nursery->subject, 1, 0}, &(TextList){0}, true,
                      &nursery->donors, error) ||
        !(nursery->breeder = breeder_open(&nursery->subject, error)))
        return false;
    buffer_list_add(&nursery->donors, buffer_bytes(&nursery->parent.bytes));
    const Mutator *mutator = breeder_mutator(nursery->breeder);
    nursery->schedule = schedule_create(mutator, &nursery->subject.target->mix);
    const char *only = arguments_text(arguments, "only", NULL);
    while (nursery->only < mutator->mutation_count &&
           !(only && text_equal(mutator->mutations[nursery->only].name, only)))
        nursery->only++;
    return !only || nursery->only < mutator->mutation_count ||
           fail(error, "%s has no mutation '%s'; `spvhound mutate --list` names them",
                language_name(nursery->parent.language), only);
}

// NULL if none applies.
static const Mutation *make_mutant(Nursery *nursery, Buffer *mutant) {
    const Mutator *mutator = breeder_mutator(nursery->breeder);
    for (int tries = 0; tries < TRIES_PER_MUTANT; tries++) {
        size_t mutation = nursery->only < mutator->mutation_count
                              ? nursery->only
                              : schedule_pick(nursery->schedule, &nursery->random, true);
        const Buffer *donor =
            &nursery->donors.items[random_below(&nursery->random, nursery->donors.count)];
        if (breeder_mutate(nursery->breeder, mutation, buffer_bytes(&nursery->parent.bytes),
                           buffer_bytes(donor), &nursery->random, mutant))
            return &mutator->mutations[mutation];
    }
    return NULL;
}

static bool write_mutants(const Arguments *arguments, Nursery *nursery, Error *error) {
    const char *folder = arguments_text(arguments, "out", "");
    uint64_t count = DEFAULT_COUNT, seed = nursery->random.state;
    bool done = arguments_number(arguments, "count", 1, COUNT_MAX, &count, error) &&
                folder_make(folder, error);
    Buffer mutant = {0};
    for (uint64_t number = 1; done && number <= count; number++) {
        const Mutation *mutation = make_mutant(nursery, &mutant);
        Bytes bytes = buffer_bytes(&mutant);
        done = mutation
                   ? file_write(path_format("%s/%04" PRIu64 "-%s%s", folder, number, mutation->name,
                                            input_extension(nursery->parent.language, bytes))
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
    Nursery nursery = {0};
    bool done =
        open_nursery(arguments, &nursery, error) && write_mutants(arguments, &nursery, error);
    schedule_destroy(nursery.schedule);
    breeder_close(nursery.breeder);
    buffer_list_free(&nursery.donors);
    input_free(&nursery.parent);
    return exit_status(done);
}

static const Option OPTIONS[] = {
    {"out", "DIR", "where the mutants go", 'o'},
    {"only", "NAME", "use this mutation alone", 0},
    {"count", "N", "how many mutants (default: 10)", 0},
    {"seed", "N", "the random seed", 0},
    {"target", "T", "mutate as for this target, such as llvm-to-spirv@14 or as", 0},
    {"list", NULL, "name the mutations", 0},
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
