// Parsing, spelling and shrinking, on a table that has every kind of option.
#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "harness/options/environments.h"
#include "harness/options/flags.h"
#include "harness/options/parse.h"
#include "harness/options/shrink.h"

#include <criterion/criterion.h>
#include <string.h>

static const ToolOption OPTIONS[] = {
    {"--switch", "-s", .kind = VALUE_NONE},
    {"--level", .kind = VALUE_NUMBER, .most = 9, .is_separate = true},
    {"--maybe", .kind = VALUE_CHOICE, .choices = "on|off", .value_is_optional = true},
    {"--list", .kind = VALUE_LIST, .pattern = "[+-][a-z]+", .samples = "+all|+cg|+a",
     .wildcard = "+all"},
    {"--pairs", .kind = VALUE_LIST, .pattern = "[0-9]:[0-9]", .separator = ' '},
    {"--rename", .kind = VALUE_TEXT, .arguments = 2, .pattern = "[a-z]+,[a-z]+"},
    {"-r", .role = OPTION_IS_IMPLIED},
    {TARGET_ENV_OPTION},
    OUTPUT_OPTION("-o"),
};
static const OptionTable TABLE = {
    .options = OPTIONS, .option_count = COUNT_OF(OPTIONS), .any_dashes = true};
static const Target TARGET = {.name = "trial", .options = &TABLE};

Test(parse, every_spelling_gives_the_table_s_own) {
    static const char *const cases[][2] = {
        {"-s --s -switch switch s", "--switch --switch --switch --switch --switch"},
        {"--level 3 -level=4", "--level=3 --level=4"},
        {"maybe,maybe=on,level=1", "--maybe --maybe=on --level=1"},
        {"list=+a,-b,switch", "--list=+a,-b --switch"},
        {"--pairs '1:2 3:4'\t--pairs=\"5:6 7:8\"\n", "--pairs=1:2%203:4 --pairs=5:6%207:8"},
        {"-r --rename old new", "--rename=old,new"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Settings settings = {0};
        Error error;
        cr_expect(options_parse_text(&TARGET, cases[i][0], &settings, &error), "%s", error.text);
        cr_expect_str_eq(settings.flags, cases[i][1]);
    }
}

Test(parse, a_bad_value_is_named) {
    static const char *const cases[][2] = {
        {"--level 10", "--level cannot take '10': it takes a whole number from 0 to 9"},
        {"--level", "--level needs a value: it takes a whole number from 0 to 9"},
        {"--maybe=on|off", "--maybe cannot take 'on|off': it takes one of on|off"},
        {"--switch=1", "--switch takes no value"},
        {"--rename old", "--rename needs 2 arguments"},
        {"--list=", "--list cannot take '': it takes values such as +all"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Settings settings = {0};
        Error error;
        cr_expect_not(options_parse_text(&TARGET, cases[i][0], &settings, &error));
        cr_expect_str_eq(error.text, cases[i][1]);
    }
}

Test(parse, an_input_keeps_what_is_known_and_no_output_file) {
    Settings known;
    options_keep_known(
        &TARGET,
        &(Settings){"vulkan9",
                    "--other -o x --level 3 --level -s --list=+a%0A --target-env spv1.3"},
        &known);
    cr_expect_str_eq(known.flags, "--level=3 --switch");
    cr_expect_str_eq(known.environment, "spv1.3");
}

Test(parse, the_stock_command_has_the_stock_spelling) {
    TextList command = {0};
    Buffer line = {0};
    flags_spell(&TABLE,
                &(Settings){"spv1.3", "--level=3 --pairs=1:2%203:4 --rename=old,new --maybe"},
                &command);
    cr_expect_eq(command.count, 8);
    shell_quote_all(&line, &command);
    cr_expect_str_eq(buffer_text(&line),
                     "--target-env=spv1.3 --level 3 '--pairs=1:2 3:4' --rename old new --maybe");
    buffer_free(&line);
    text_list_free(&command);
}

static bool has_what_matters(void *context, const Settings *settings) {
    (void)context;
    return strstr(settings->flags, "+c") && strstr(settings->flags, "+g") &&
           strstr(settings->flags, "--maybe");
}

Test(parse, shrinking_drops_flags_items_values_and_the_environment) {
    Settings settings = {"spv1.3", "--level 3 --list=+a,+b,+c,+d,+e,+f,+g --maybe=on -s"};
    cr_expect(options_shrink(&TARGET, &settings, true, has_what_matters, NULL));
    cr_expect_str_eq(settings.flags, "--list=+c,+g --maybe");
    cr_expect_str_empty(settings.environment);
    cr_expect_not(options_shrink(&TARGET, &settings, true, has_what_matters, NULL));
}

static bool enables_one_of(void *items, const Settings *settings) {
    const char *value = strchr(settings->flags, '=');
    return value && strstr(items, path_format(" %s ", value + 1).text);
}

Test(parse, shrinking_narrows_a_wildcard_only_if_one_item_is_enough) {
    Settings settings = {"", "--list=+all"};
    cr_expect_not(options_shrink(&TARGET, &settings, true, enables_one_of, " +all "));
    cr_expect(options_shrink(&TARGET, &settings, true, enables_one_of, " +all +cg "));
    cr_expect_str_eq(settings.flags, "--list=+cg");
}
