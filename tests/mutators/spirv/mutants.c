#include "tests/mutators/spirv/mutants.h"

#include "base/memory.h"
#include "mutators/spirv/spirv_mutator.h"

#include <criterion/criterion.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { MUTANT_SIZE_MAX = 1 << 20 };

Seeds seeds_load(void) {
    TextList paths = shipped_seeds("spirv");
    Seeds seeds = {memory_zeroed(paths.count, sizeof(Mutant)), paths.count};
    for (size_t index = 0; index < paths.count; index++) {
        Buffer file = load_input(paths.items[index]);
        Settings settings;
        settings_extract(LANGUAGE_SPIRV, buffer_bytes(&file), &settings, &seeds.items[index].bytes);
        TEXT_COPY(seeds.items[index].environment, settings.environment);
        buffer_free(&file);
    }
    text_list_free(&paths);
    return seeds;
}

void seeds_free(Seeds *seeds) {
    for (size_t index = 0; index < seeds->count; index++)
        buffer_free(&seeds->items[index].bytes);
    free(seeds->items);
}

Mutant mutant_of_text(const char *assembly, const char *environment) {
    Mutant mutant = {.bytes = assemble(assembly)};
    TEXT_COPY(mutant.environment, environment);
    return mutant;
}

Mutator *spirv_mutator(void) {
    static Mutator *mutator;
    if (!mutator)
        mutator = spirv_mutator_create(&(MutationMix){.preserving_percent = 50});
    return mutator;
}

size_t mutation_named(const Mutator *mutator, const char *name) {
    size_t index = 0;
    while (index < mutator->mutation_count && !text_equal(mutator->mutations[index].name, name))
        index++;
    cr_assert_lt(index, mutator->mutation_count, "no mutation is named %s", name);
    return index;
}

bool mutate_once(Mutator *mutator, size_t mutation, const Mutant *parent, const Mutant *donor,
                 Random *random, Mutant *mutant) {
    MutationRequest request = {mutation, buffer_bytes(&parent->bytes), buffer_bytes(&donor->bytes),
                               MUTANT_SIZE_MAX, .environment = parent->environment};
    return mutator->mutate(mutator, &request, random, mutant);
}

void mutants_swap(Mutant *left, Mutant *right) {
    Mutant old_left = *left;
    *left = *right;
    *right = old_left;
}

const Outcome *validate_mutant(const Mutant *mutant) {
    return validate(buffer_bytes(&mutant->bytes), mutant->environment);
}

size_t count_matches(const char *text, const char *pattern) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        cr_assert_fail("bad pattern %s", pattern);
    size_t count = 0;
    for (regmatch_t match; *text && regexec(&regex, text, 1, &match, 0) == 0; count++) {
        text = strchrnul(text + match.rm_eo, '\n');
        text += *text != '\0';
    }
    regfree(&regex);
    return count;
}

void corrupt(Buffer *bytes, Random *random) {
    for (unsigned left = 1 + random_below(random, 4); left > 0 && bytes->size >= 8; left--) {
        uint8_t *word = bytes->data + 4 * (size_t)random_below(random, bytes->size / 4);
        const uint8_t *other = bytes->data + 4 * (size_t)random_below(random, bytes->size / 4);
        unsigned way = random_below(random, 16);
        if (way == 0)
            buffer_resize(bytes, random_below(random, bytes->size));
        else if (way < 6)
            memmove(word, other, 4);
        else if (way < 12)
            word[0] = (uint8_t)random_next(random);
        else
            word[random_below(random, 4)] ^= (uint8_t)(1U << random_below(random, 8));
    }
}
