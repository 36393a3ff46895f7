#include "harness/targets/dis/dis.h"
#include "harness/targets/shared/gtest.h"

static const GtestStyle STYLE = {.folder = "test/", .suite = "BinaryToTextFuzzed"};

// A round trip may need other flags than the run had.
static Settings settings_to_show(const TestCase *test) {
    Settings settings = {0};
    StockPlan plan = oracles_stock_plan(test->observation, test->fault);
    for (const PlannedStep *step = plan.steps; step < plan.steps + plan.count; step++)
        if (!step->tool)
            TEXT_COPY(settings.flags, step->flags);
    return settings;
}

static void declare_options(const TestCase *test, Buffer *out) {
    Settings settings = settings_to_show(test);
    FlagList flags;
    flags_read(&DIS_OPTIONS, &settings, &flags);
    uint32_t chosen = dis_text_options(&flags);
    buffer_append_text(out, "  const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_NONE");
    for (size_t i = 0; i < DIS_OPTIONS.option_count; i++)
        if (chosen & (uint32_t)DIS_OPTIONS.options[i].code)
            buffer_printf(out, " |\n      SPV_BINARY_TO_TEXT_OPTION_%s",
                          (const char *)DIS_OPTIONS.options[i].data);
    buffer_append_text(out, ";\n");
}

static void check_round_trip(Buffer *out) {
    buffer_printf(out,
                  "  std::vector<uint32_t> again;\n"
                  "  ASSERT_TRUE(SpirvTools(%s).Assemble(text, &again,\n"
                  "      SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)) << text;\n"
                  "  // The headers may differ.\n"
                  "  EXPECT_EQ(std::vector<uint32_t>(binary.begin() + 5, binary.end()),\n"
                  "            std::vector<uint32_t>(again.begin() + 5, again.end())) << text;\n",
                  gtest_environment("").text);
}

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    (void)error;
    gtest_begin(test, &STYLE, out);
    gtest_module(test, 0, "binary", out);
    gtest_tools(DIS_ENVIRONMENT, out);
    declare_options(test, out);
    buffer_append_text(out, "  std::string text;\n");
    gtest_call(test, "tools.Disassemble(binary, &text, options)", out);
    if (fault_is(test->fault, KIND_ROUND_TRIP))
        check_round_trip(out);
    gtest_end(test, out);
    return true;
}

const TestStyle test_style_dis = {write_test};
