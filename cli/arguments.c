#include "cli/arguments.h"

#include "campaign/parallel.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { JOBS_MAX = 1024 };

// Names are never abbreviated: a script that did so would break when an option is added.
static const Option *find_option(const Option *options, const char *word, size_t length) {
    for (const Option *option = options; option->name; option++)
        if (word[1] == '-'
                ? strncmp(option->name, word + 2, length - 2) == 0 && !option->name[length - 2]
                : option->letter == word[1])
            return option;
    return NULL;
}

bool arguments_parse(Arguments *arguments, const Option *options, int count, char **words,
                     Error *error) {
    *arguments = (Arguments){.options = options};
    bool only_operands = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            text_list_add(&arguments->operands, word);
        } else if (text_equal(word, "--")) {
            only_operands = true;
        } else if (text_equal(word, "--help") || text_equal(word, "-h")) {
            arguments->wants_help = true;
        } else {
            size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
            const Option *option = find_option(options, word, length);
            if (!option)
                return fail(error, "unknown option %.*s", (int)length, word);
            if (!option->value && word[length])
                return fail(error, "--%s takes no value", option->name);
            if (option->value && !word[length] && i + 1 == count)
                return fail(error, "%s needs a value", word);
            text_list_add(&arguments->values[option - options],
                          !option->value ? ""
                          : word[length] ? word + length + (word[length] == '=')
                                         : words[++i]);
        }
    }
    return true;
}

void arguments_add(Arguments *arguments, const char *name, const char *value) {
    for (const Option *option = arguments->options; option->name; option++)
        if (text_equal(option->name, name))
            text_list_add(&arguments->values[option - arguments->options], value);
}

void arguments_free(Arguments *arguments) {
    for (size_t i = 0; i < OPTIONS_MAX; i++)
        text_list_free(&arguments->values[i]);
    text_list_free(&arguments->operands);
}

const TextList *arguments_all(const Arguments *arguments, const char *name) {
    static const TextList none;
    for (const Option *option = arguments->options; option->name; option++)
        if (text_equal(option->name, name))
            return &arguments->values[option - arguments->options];
    return &none;
}

bool arguments_has(const Arguments *arguments, const char *name) {
    return arguments_all(arguments, name)->count > 0;
}

const char *arguments_text(const Arguments *arguments, const char *name, const char *fallback) {
    const TextList *values = arguments_all(arguments, name);
    return values->count ? values->items[values->count - 1] : fallback;
}

Choice arguments_choice(const Arguments *arguments) {
    return (Choice){.target = arguments_text(arguments, "target", NULL),
                    .library = arguments_text(arguments, "lib", NULL),
                    .baseline = arguments_text(arguments, "baseline", NULL),
                    .environment = arguments_text(arguments, "env", NULL),
                    .flags = arguments_text(arguments, "passes", NULL),
                    .other_modules = arguments_all(arguments, "with"),
                    .is_strict = arguments_has(arguments, "strict")};
}

bool arguments_number(const Arguments *arguments, const char *name, uint64_t least, uint64_t most,
                      uint64_t *value, Error *error) {
    const char *text = arguments_text(arguments, name, NULL);
    if (!text)
        return true;
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return (isdigit((unsigned char)*text) && !*end && !errno && *value >= least &&
            *value <= most) ||
           fail(error, "--%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, name, text,
                least, most);
}

bool arguments_seconds(const Arguments *arguments, const char *name, double *value, Error *error) {
    static const char units[] = "smhd";
    static const double unit_seconds[] = {1, 60, 3600, 86400};
    const char *text = arguments_text(arguments, name, NULL);
    if (!text)
        return true;
    *value = 0;
    const char *at = text;
    do {
        char *end;
        double amount = strtod(at, &end);
        const char *unit = *end ? strchr(units, *end) : at == text ? units : NULL;
        if (!isdigit((unsigned char)*at) || end != at + strspn(at, "0123456789.") || !unit)
            return fail(error, "--%s: '%s' is not a duration such as 90s, 10m or 1h30m", name,
                        text);
        *value += amount * unit_seconds[unit - units];
        at = end + (*end != '\0');
    } while (*at);
    return true;
}

bool arguments_jobs(const Arguments *arguments, unsigned *jobs, Error *error) {
    uint64_t count = parallel_core_count();
    bool parsed = arguments_number(arguments, "jobs", 1, JOBS_MAX, &count, error);
    *jobs = (unsigned)count;
    return parsed;
}

bool arguments_failing_rank(const Arguments *arguments, uint64_t *rank, Error *error) {
    *rank = arguments_has(arguments, "fail-on-new") ? RANK_LOWEST : 0;
    return arguments_number(arguments, "fail-on-rank", 1, RANK_LOWEST, rank, error);
}

bool arguments_seed(const Arguments *arguments, uint64_t *seed, Error *error) {
    uint32_t drawn;
    if (getrandom(&drawn, sizeof drawn, 0) != sizeof drawn)
        return fail_system(error, "draw a seed", "the random source");
    *seed = drawn;
    return arguments_number(arguments, "seed", 0, INT64_MAX, seed, error);
}
