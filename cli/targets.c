#include "base/log.h"
#include "cli/command.h"
#include "harness/builds/registry.h"
#include "harness/observe/suppressions.h"
#include "oracles/profile.h"

static json_t *describe(const Target *target) {
    json_t *entry = json_object();
    field_set_text(entry, "name", target->name);
    field_set_text(entry, "tool", target->summary);
    field_set_text(entry, "input", language_name(target->language));
    json_t *rows = field_array(entry, "builds");
    SubjectList builds = {0};
    catalog_builds(target, &builds);
    for (size_t i = 0; i < builds.count; i++) {
        json_t *row = json_object();
        field_set_text(row, "version", builds.items[i].build.version);
        field_set_text(row, "library", builds.items[i].build.library);
        if (builds.items[i].build.origin[0])
            field_set_text(row, "path", builds.items[i].build.origin);
        json_array_append_new(rows, row);
    }
    field_set_flag(entry, "installed", builds.count > 0);
    field_set_text(entry, "install_hint", target->install_hint);
    subject_list_free(&builds);
    return entry;
}

static void print_columns(const char *name, const char *builds, const char *input,
                          const char *tool) {
    printf("%-14s %-24s %-16s %s\n", name, builds, input, tool);
}

static void print_row(const json_t *entry) {
    Buffer builds = {0};
    size_t index;
    const json_t *build;
    json_array_foreach (json_object_get(entry, "builds"), index, build)
        buffer_printf(&builds, "%s ", field_text(build, "version"));
    print_columns(field_text(entry, "name"), builds.size ? buffer_text(&builds) : "none",
                  field_text(entry, "input"),
                  field_text(entry, builds.size ? "tool" : "install_hint"));
    buffer_free(&builds);
}

static json_t *describe_suppression(const Suppression *suppression) {
    json_t *entry = json_object();
    field_set_text(entry, "name", suppression->name);
    field_set_text(entry, "target", suppression->target);
    field_set_text(entry, "reason", suppression->reason);
    return entry;
}

static void print_suppressions(void) {
    const Suppression *suppression;
    for (size_t i = 0; (suppression = suppression_at(i)); i++)
        printf("%s (%s)\n  %s\n", suppression->name, suppression->target, suppression->reason);
}

// A registered build that serves no target would otherwise be missing without a word.
static void explain_unusable_builds(void) {
    TextList names = {0};
    registry_names(&names);
    for (size_t i = 0; i < names.count; i++) {
        SubjectList subjects = {0};
        Error error;
        Path path;
        if (!registry_find(names.items[i], &path, &error))
            notice("%s", error.text);
        else if (!user_build_open_all(path.text, &subjects, &error))
            notice("the build %s: %s", names.items[i], error.text);
        subject_list_free(&subjects);
    }
    text_list_free(&names);
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    (void)error;
    bool wants_suppressions = arguments_has(arguments, "suppressions");
    json_t *document = document_create(), *entries = field_array(document, "targets"), *entry;
    for (size_t i = 0; i < target_count; i++)
        if (!target_table[i]->internal)
            json_array_append_new(entries, describe(target_table[i]));
    for (size_t i = 0; wants_suppressions && suppression_at(i); i++)
        json_array_append_new(field_array(document, "suppressions"),
                              describe_suppression(suppression_at(i)));
    if (arguments_has(arguments, "json")) {
        document_print(document, stdout);
    } else if (wants_suppressions) {
        print_suppressions();
    } else {
        print_columns("target", "builds (default first)", "input", "tool");
        size_t index;
        json_array_foreach (entries, index, entry)
            print_row(entry);
    }
    json_decref(document);
    explain_unusable_builds();
    return EXIT_CLEAN;
}

static const Option OPTIONS[] = {
    {"suppressions", NULL, "list the suppressions, with their targets and reasons", 0},
    OPTION_JSON,
    OPTION_VERBOSE,
    {0},
};

const Command command_targets = {
    .name = "targets",
    .operands = "",
    .summary = "List the targets and their installed builds",
    .options = OPTIONS,
    .run = run,
};
