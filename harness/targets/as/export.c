#include "harness/targets/as/as.h"
#include "harness/targets/shared/gtest.h"

static const GtestStyle STYLE = {.folder = "test/", .suite = "TextToBinaryFuzzed"};

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    (void)error;
    gtest_begin(test, &STYLE, out);
    gtest_string("text", buffer_bytes(&test->input), out);
    gtest_tools(test->observation->environment, out);
    buffer_append_text(out, "  std::vector<uint32_t> binary;\n");
    gtest_call(test,
               settings_has_flag(&test->result->settings, PRESERVE_NUMERIC_IDS)
                   ? "tools.Assemble(text, &binary, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)"
                   : "tools.Assemble(text, &binary)",
               out);
    gtest_end(test, out);
    return true;
}

const TestStyle test_style_as = {write_test};
