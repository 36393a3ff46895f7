#include "cli/command.h"
#include "harness/options/help.h"

#include <string.h>

// The newest build whose programs are installed, unless `name` has a version.
static bool compare(const char *name, Subject *subject, HelpComparison *comparison, Error *error) {
    *comparison = (HelpComparison){0};
    if (!catalog_find(name, subject, error))
        return false;
    if (strchr(name, '@'))
        return help_compare(subject, comparison, error);
    SubjectList builds = {0};
    catalog_builds(subject->target, &builds);
    bool compared = false;
    for (size_t i = 0; !compared && i < builds.count; i++) {
        help_comparison_free(comparison);
        *subject = builds.items[i];
        compared = help_compare(subject, comparison, error);
    }
    subject_list_free(&builds);
    return compared;
}

static json_t *describe_names(const TextList *names) {
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(array, document_text(names->items[i]));
    return array;
}

static json_t *describe(const Subject *subject, const HelpComparison *comparison) {
    json_t *entry = json_object(), *omitted = json_object();
    field_set_text(entry, "target", subject->target->name);
    field_set_text(entry, "build", subject->build.version);
    json_object_set_new(entry, "taken", describe_names(&comparison->taken));
    for (size_t i = 0; i < comparison->omitted.count; i++) {
        const char *name = comparison->omitted.items[i];
        json_array_append_new(field_array(omitted, option_omission(subject->target->options, name)),
                              document_text(name));
    }
    json_object_set_new(entry, "omitted", omitted);
    json_object_set_new(entry, "unknown", describe_names(&comparison->unknown));
    return entry;
}

static void print_names(const char *heading, const json_t *names) {
    enum { WIDTH = 100 };
    if (json_array_size(names))
        printf("  %s:", heading);
    size_t index, column = WIDTH;
    const json_t *name;
    json_array_foreach (names, index, name) {
        if (column + json_string_length(name) >= WIDTH)
            column = (size_t)printf("\n   ");
        column += (size_t)printf(" %s", json_string_value(name));
    }
    fputs(json_array_size(names) ? "\n" : "", stdout);
}

static void print_entry(const json_t *entry) {
    printf("%s@%s\n", field_text(entry, "target"), field_text(entry, "build"));
    print_names("Taken", json_object_get(entry, "taken"));
    const char *reason;
    json_t *names;
    json_object_foreach (json_object_get(entry, "omitted"), reason, names)
        print_names(path_format("Left out, since %s", reason).text, names);
    print_names("Not known to spvhound", json_object_get(entry, "unknown"));
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    json_t *document = document_create(), *entries = field_array(document, "targets"), *entry;
    bool done = true;
    for (size_t i = 0; done && i < arguments->operands.count; i++) {
        Subject subject;
        HelpComparison comparison;
        done = compare(arguments->operands.items[i], &subject, &comparison, error);
        if (done)
            json_array_append_new(entries, describe(&subject, &comparison));
        help_comparison_free(&comparison);
    }
    size_t index;
    if (done && arguments_has(arguments, "json"))
        document_print(document, stdout);
    else if (done)
        json_array_foreach (entries, index, entry)
            print_entry(entry);
    json_decref(document);
    return exit_status(done);
}

static const Option OPTIONS[] = {OPTION_JSON, OPTION_VERBOSE, {0}};

const Command command_options = {
    .name = "options",
    .operands = "TARGET...",
    .summary = "List which of its stock tool's options a target takes, and why not the others",
    .options = OPTIONS,
    .operands_least = 1,
    .operands_most = SIZE_MAX,
    .run = run,
};
