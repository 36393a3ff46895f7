#include "harness/targets/opt/opt.h"
#include "harness/targets/shared/gtest.h"

static const GtestStyle STYLE = {
    .folder = "test/opt/", .header = "spirv-tools/optimizer.hpp", .suite = "OptimizerFuzzed"};

// The table's patterns keep quotes and backslashes out of the values.
static void register_passes(const FlagList *flags, Buffer *out) {
    Buffer passes = {0};
    if (opt_implies_recipe(flags))
        buffer_append_text(&passes, "\"" ORDINARY_RECIPE "\"");
    for (const Flag *flag = flags->items; flag < flags->items + flags->count; flag++)
        if (flag->option->group & (OPT_PASS | OPT_RECIPE) ||
            text_equal(flag->option->name, PEELING_THRESHOLD))
            buffer_printf(&passes, "%s\"%s%s%s\"", passes.size ? ",\n       " : "",
                          flag->option->name, flag->value ? "=" : "",
                          flag->value ? flag->value : "");
    if (passes.size)
        buffer_printf(out,
                      "  const std::vector<std::string> passes =\n      {%s};\n"
                      "  ASSERT_TRUE(optimizer.RegisterPassesFromFlags(passes%s));\n",
                      buffer_text(&passes),
                      flags_find(flags, PRESERVE_INTERFACE) ? ", /* preserve_interface = */ true"
                                                            : "");
    if (flags_find(flags, VALIDATE_AFTER_ALL))
        buffer_append_text(out, "  optimizer.SetValidateAfterAll(true);\n");
    buffer_free(&passes);
}

static void declare_options(const TestCase *test, const FlagList *flags, Buffer *out) {
    buffer_append_text(out, "  OptimizerOptions options;\n");
    if (*test->observation->input_flags) {
        buffer_append_text(out, "  ValidatorOptions input_rules;\n");
        gtest_validator_options("input_rules", test->observation->input_flags, out);
        buffer_append_text(out, "  options.set_validator_options(input_rules);\n");
    }
    if (flags_find(flags, SKIP_VALIDATION))
        buffer_append_text(out, "  options.set_run_validator(false);\n");
    if (flags_find(flags, PRESERVE_BINDINGS))
        buffer_append_text(out, "  options.set_preserve_bindings(true);\n");
    if (flags_find(flags, PRESERVE_SPEC_CONSTANTS))
        buffer_append_text(out, "  options.set_preserve_spec_constants(true);\n");
    const Flag *bound = flags_find(flags, MAX_ID_BOUND);
    if (bound)
        buffer_printf(out, "  options.set_max_id_bound(%u);\n", flag_number(bound));
}

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    const char *environment = test->observation->environment;
    FlagList flags;
    flags_read(&OPT_OPTIONS, &test->result->settings, &flags);
    gtest_begin(test, &STYLE, out);
    gtest_module(test, 0, "input", out);
    gtest_tools(environment, out);
    buffer_printf(out, "  Optimizer optimizer(%s);\n  optimizer.SetMessageConsumer(print);\n",
                  gtest_environment(environment).text);
    register_passes(&flags, out);
    declare_options(test, &flags, out);
    buffer_append_text(out, "  std::vector<uint32_t> output;\n");
    bool done =
        !gtest_call(test, "optimizer.Run(input.data(), input.size(), &output, options)", out) ||
        gtest_check_output(test, out, error);
    gtest_end(test, out);
    return done;
}

const TestStyle test_style_opt = {write_test};
