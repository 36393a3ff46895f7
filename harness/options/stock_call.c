#include "harness/options/stock_call.h"

#include "base/memory.h"
#include "harness/options/flags.h"
#include "harness/options/parse.h"

#include <string.h>

typedef struct {
    char name[NAME_MAX + 1];
    char version[BUILD_VERSION_MAX]; // "" if the name has none
} ProgramName;

// A report may come from Windows.
static ProgramName program_name(const char *word) {
    ProgramName program = {0};
    const char *name = path_name(word), *backslash = strrchr(name, '\\');
    TEXT_COPY(program.name, backslash ? backslash + 1 : name);
    if (text_ends_with(program.name, ".exe"))
        *strrchr(program.name, '.') = 0;
    char *dash = strrchr(program.name, '-');
    if (dash && catalog_is_release(dash + 1)) {
        TEXT_COPY(program.version, dash + 1);
        *dash = 0;
    }
    return program;
}

static const StockProgram *find_program(const Target *target, const char *word) {
    const OptionTable *table = target->options;
    ProgramName program = program_name(word);
    for (size_t i = 0; table && i < COUNT_OF(table->programs) && table->programs[i].name; i++)
        if (text_equal(table->programs[i].name, program.name))
            return &table->programs[i];
    return NULL;
}

bool stock_call_knows_program(const char *word) {
    for (size_t i = 0; i < target_count; i++)
        if (find_program(target_table[i], word))
            return true;
    return false;
}

static bool has_selector(const OptionTable *table, const StockProgram *program,
                         const TextList *arguments) {
    for (size_t i = 1; i < arguments->count; i++)
        if (names_include(table, program->selector, arguments->items[i],
                          strcspn(arguments->items[i], "=")))
            return true;
    return false;
}

const Target *stock_call_target(const TextList *arguments, Error *error) {
    const char *word = arguments->items[0];
    const Target *selected = NULL, *general = NULL;
    Buffer selectors = {0};
    for (size_t i = 0; i < target_count; i++) {
        const StockProgram *program = find_program(target_table[i], word);
        if (program && !program->selector)
            general = target_table[i];
        else if (program && has_selector(target_table[i]->options, program, arguments))
            selected = target_table[i];
        else if (program)
            buffer_printf(&selectors, "%s%s", selectors.size ? "|" : "", program->selector);
    }
    if (!selected && !general && selectors.size)
        fail(error, "%s is a target only with one of %s", word, buffer_text(&selectors));
    else if (!selected && !general)
        fail(error, "%s is the stock program of no target", word);
    buffer_free(&selectors);
    return selected ? selected : general;
}

// Several builds may keep their programs in one folder, so the file itself goes first.
static const Subject *build_at_path(const SubjectList *builds, const char *path) {
    for (size_t i = 0; i < builds->count; i++) {
        Path program;
        if (build_program(&builds->items[i].build, program_name(path).name, program.text) &&
            path_is_same(program.text, path))
            return &builds->items[i];
    }
    for (size_t i = 0; !program_name(path).version[0] && i < builds->count; i++)
        if (path_is_same(builds->items[i].build.bin_dir, path_parent(path).text))
            return &builds->items[i];
    return NULL;
}

static bool choose_build(const Target *target, const char *word, StockCall *call, Error *error) {
    SubjectList builds = {0};
    catalog_builds(target, &builds);
    ProgramName program = program_name(word);
    const Subject *chosen = strchr(word, '/') ? build_at_path(&builds, word) : NULL;
    call->names_build = chosen || program.version[0];
    FlagList flags;
    flags_read(target->options, &call->settings, &flags);
    for (size_t i = 0; !call->names_build && !chosen && i < builds.count; i++)
        if (!flags_missing_in(&flags, builds.items[i].build.version))
            chosen = &builds.items[i];
    if (chosen)
        call->subject = *chosen;
    bool found = chosen != NULL;
    subject_list_free(&builds);
    Path name = path_format("%s%s%s", target->name, program.version[0] ? "@" : "", program.version);
    return found || catalog_find(name.text, &call->subject, error);
}

static bool check_build_has_flags(StockCall *call, TextList *refused, Error *error) {
    FlagList flags;
    flags_read(call->subject.target->options, &call->settings, &flags);
    for (const Flag *flag; (flag = flags_missing_in(&flags, call->subject.build.version));) {
        char name[SUBJECT_NAME_MAX];
        if (!refused)
            return fail(error, "%s lacks %s", subject_name(&call->subject, name),
                        flag->option->name);
        text_list_add(refused, flag->option->name);
        flags_remove(&flags, (size_t)(flag - flags.items));
    }
    return flags_write(&flags, &call->settings);
}

bool stock_call_parse(const TextList *arguments, const Subject *subject, TextList *refused,
                      StockCall *call, Error *error) {
    *call = (StockCall){0};
    const char *word = arguments->items[0];
    const Target *target = stock_call_target(arguments, error);
    if (!target)
        return false;
    if (subject && subject->target != target)
        return fail(error, "%s is the target %s, not %s", word, target->name,
                    subject->target->name);
    if (subject)
        *call = (StockCall){.subject = *subject, .names_build = true};
    if (!options_parse_arguments(target, arguments, 1, &call->settings, &call->inputs, refused,
                                 error) ||
        (!subject && !choose_build(target, word, call, error)) ||
        !check_build_has_flags(call, refused, error))
        return false;
    const OptionTable *table = target->options;
    if (call->inputs.count > 1 && !table->several_inputs && !refused)
        return fail(error, "%s takes one input, and is given %s and %s", word,
                    call->inputs.items[0], call->inputs.items[1]);
    if (!call->inputs.count)
        text_list_add(&call->inputs, "-");
    if (table->add_stock_defaults)
        table->add_stock_defaults(find_program(target, word), &call->subject.build,
                                  &call->settings);
    return true;
}

void stock_call_free(StockCall *call) {
    text_list_free(&call->inputs);
}
