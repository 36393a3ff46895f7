#include "harness/targets/shared/gtest.h"
#include "harness/targets/val/val.h"

static const GtestStyle STYLE = {"test/val/", "test/val/val_fixtures.h", "ValidateFuzzed",
                                 "spvtest::ValidateBase<bool>"};

// Unknown if the build crashed, and no other validator gave a verdict.
static Validity right_verdict(const Observation *observation) {
    Verdict verdict = observation->tool->verdict;
    return verdict == VERDICT_ACCEPTED   ? VALIDITY_INVALID
           : verdict == VERDICT_REJECTED ? VALIDITY_VALID
                                         : observation->input_validity;
}

// Returns the expression that validates it. Not every release's fixture can keep ids or take words.
static Path declare_module(const TestCase *test, Buffer *out) {
    Path environment = gtest_environment(test->observation->environment);
    if (test->texts.count && !test->keeps_ids) {
        gtest_assembly("spirv", test->texts.items, out);
        buffer_printf(out, "\n  CompileSuccessfully(spirv, %s);\n",
                      gtest_environment_of(buffer_bytes(&test->input)).text);
        return path_format("ValidateInstructions(%s)", environment.text);
    }
    gtest_module(test, 0, "words", out);
    buffer_printf(out,
                  "  spv_const_binary_t binary{words.data(), words.size()};\n"
                  "  Context context(%s);\n",
                  environment.text);
    return path_format("spvValidateWithOptions(context.CContext(), getValidatorOptions(),\n"
                       "      &binary, &diagnostic_)");
}

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    (void)error;
    gtest_begin(test, &STYLE, out);
    Path call = declare_module(test, out);
    gtest_validator_options("getValidatorOptions()", test->observation->flags, out);
    Validity right = right_verdict(test->observation);
    if (right == VALIDITY_UNKNOWN)
        buffer_printf(out,
                      "  // No validator gives a verdict yet, but the call must return.\n  %s;\n",
                      call.text);
    else
        buffer_printf(out, "  EXPECT_%s(SPV_SUCCESS, %s);\n", right == VALIDITY_VALID ? "EQ" : "NE",
                      call.text);
    gtest_end(test, out);
    return true;
}

const TestStyle test_style_val = {write_test};
