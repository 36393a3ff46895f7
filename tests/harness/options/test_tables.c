// What holds for every target's table of options.
#include "base/process.h"
#include "harness/options/flags.h"
#include "harness/options/help.h"
#include "harness/options/parse.h"
#include "harness/options/vary.h"

#include <criterion/criterion.h>
#include <string.h>

static SubjectList builds_with_tables(void) {
    SubjectList builds = {0};
    for (size_t i = 0; i < target_count; i++)
        if (target_table[i]->options)
            catalog_builds(target_table[i], &builds);
    cr_assert_gt(builds.count, 0);
    return builds;
}

static void expect_none(const TextList *names, const Subject *subject, const char *what) {
    Buffer line = {0};
    shell_quote_all(&line, names);
    cr_expect_eq(names->count, 0, "%s@%s: %s: %s", subject->target->name, subject->build.version,
                 what, buffer_text(&line));
    buffer_free(&line);
}

Test(tables, agree_with_the_help_of_each_build) {
    SubjectList builds = builds_with_tables();
    for (const Subject *subject = builds.items; subject < builds.items + builds.count; subject++) {
        Path program; // some builds are a library alone
        if (!catalog_is_release(subject->build.version) ||
            !build_program(&subject->build, subject->target->options->programs[0].name,
                           program.text))
            continue;
        HelpComparison comparison;
        Error error;
        cr_expect(help_compare(subject, &comparison, &error), "%s", error.text);
        expect_none(&comparison.unknown, subject, "in the help, and neither taken nor omitted");
        expect_none(&comparison.unlisted, subject, "in the table, and not in the help");
        help_comparison_free(&comparison);
    }
    subject_list_free(&builds);
}

static void for_each_option(void (*check)(const Target *, const ToolOption *)) {
    for (size_t t = 0; t < target_count; t++)
        for (size_t i = 0; target_table[t]->options && i < target_table[t]->options->option_count;
             i++)
            check(target_table[t], &target_table[t]->options->options[i]);
}

static void expect_settings_survive(const Target *target, const Settings *settings) {
    Settings known;
    options_keep_known(target, settings, &known);
    cr_expect_str_eq(known.flags, settings->flags, "%s: %s", target->name, settings->flags);
    Error error;
    cr_expect(options_parse_text(target, settings->flags, &known, &error), "%s", error.text);
    cr_expect_str_eq(known.flags, settings->flags, "%s: %s", target->name, settings->flags);
}

static void check_sample(const Target *target, const ToolOption *option, const char *value) {
    cr_expect(option_accepts(option, value), "%s refuses its sample %s", option->name, value);
    if (option->role != OPTION_IS_SETTING)
        return;
    Settings settings = {0}, parsed = {0};
    flag_add(&settings, option, value);
    expect_settings_survive(target, &settings);
    TextList command = {0}, inputs = {0};
    Error error;
    flags_spell(target->options, &settings, &command);
    cr_expect(options_parse_arguments(target, &command, 0, &parsed, &inputs, NULL, &error), "%s",
              error.text);
    cr_expect_str_eq(parsed.flags, settings.flags, "%s: %s", target->name, settings.flags);
    cr_expect_eq(inputs.count, 0);
    text_list_free(&command);
    text_list_free(&inputs);
}

static void check_samples(const Target *target, const ToolOption *option) {
    cr_expect_eq(option_find(target->options, option->name, strlen(option->name)), option,
                 "%s has %s twice", target->name, option->name);
    if (option->kind == VALUE_NONE || option->value_is_optional)
        check_sample(target, option, NULL);
    TextList samples = {0};
    text_list_split(&samples, option->samples ? option->samples : "", "|");
    text_list_split(&samples, option->choices ? option->choices : "", "|");
    for (size_t i = 0; i < samples.count; i++)
        check_sample(target, option, samples.items[i]);
    cr_expect(samples.count || !option->weight || option_accepts(option, NULL),
              "%s has a weight and nothing to draw", option->name);
    text_list_free(&samples);
}

Test(tables, samples_survive_every_spelling) {
    for_each_option(check_samples);
}

static void check_names_no_file(const Target *target, const ToolOption *option) {
    static const char *const paths[] = {"/tmp/a", "../a", "./a.so", "@a", "a,/tmp/a", "a=/tmp/a"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        Settings given = {0}, known;
        flag_add(&given, option, paths[i]);
        options_keep_known(target, &given, &known);
        cr_expect_str_empty(known.flags, "%s takes %s", target->name, given.flags);
        TEXT_FORMAT(given.flags, "%s %s", option->name, paths[i]);
        options_keep_known(target, &given, &known);
        cr_expect_null(strstr(known.flags, paths[i]), "%s takes %s", target->name, given.flags);
    }
}

Test(tables, flags_inside_an_input_name_no_file) {
    for_each_option(check_names_no_file);
}

Test(tables, fuzzing_draws_only_what_the_build_has) {
    SubjectList builds = builds_with_tables();
    for (const Subject *subject = builds.items; subject < builds.items + builds.count; subject++) {
        Random random = {1};
        Settings settings = {0};
        for (int round = 0; subject->target->settings_percent && round < 300; round++) {
            options_vary(subject, bytes_of_text(""), &random, &settings);
            expect_settings_survive(subject->target, &settings);
            FlagList flags;
            flags_read(subject->target->options, &settings, &flags);
            cr_expect_null(flags_missing_in(&flags, subject->build.version), "%s", settings.flags);
        }
    }
    subject_list_free(&builds);
}
