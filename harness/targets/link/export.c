#include "base/memory.h"
#include "harness/targets/link/link.h"
#include "harness/targets/shared/gtest.h"
#include "spirv/bundle.h"

// The suite's fixture is bound to SPIR-V 1.2.
static const GtestStyle STYLE = {
    .folder = "test/link/", .header = "spirv-tools/linker.hpp", .suite = "LinkFuzzed"};

static void declare_options(const FlagList *flags, Buffer *out) {
    static const char *const setters[][2] = {{CREATE_LIBRARY, "SetCreateLibrary"},
                                             {VERIFY_IDS, "SetVerifyIds"},
                                             {ALLOW_PARTIAL_LINKAGE, "SetAllowPartialLinkage"},
                                             {USE_HIGHEST_VERSION, "SetUseHighestVersion"},
                                             {ALLOW_POINTER_MISMATCH, "SetAllowPtrTypeMismatch"},
                                             {VARIANT_CAPABILITIES, "SetHasFnVarCapabilities"}};
    buffer_append_text(out, "  LinkerOptions options;\n");
    for (size_t i = 0; i < COUNT_OF(setters); i++)
        if (flags_find(flags, setters[i][0]))
            buffer_printf(out, "  options.%s(true);\n", setters[i][1]);
    if (flags_find(flags, VARIANT_CAPABILITIES))
        buffer_append_text(
            out,
            "  options.SetInFiles(std::vector<std::string>(modules.size(), \"input.spv\"));\n");
}

static void declare_modules(const TestCase *test, const FlagList *flags, Buffer *out) {
    size_t count = bundle_split(buffer_bytes(&test->input)).count;
    for (size_t i = 0; i < count; i++)
        gtest_module(test, i, path_format("module%zu", i + 1).text, out);
    buffer_printf(out, "  const std::vector<std::vector<uint32_t>> modules = {%smodule1",
                  flags_find(flags, TWICE) ? "module1, " : "");
    for (size_t i = 1; i < count; i++)
        buffer_printf(out, ", module%zu", i + 1);
    buffer_append_text(out, "};\n");
}

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    const Observation *observation = test->observation;
    FlagList flags;
    flags_read(&LINK_OPTIONS, &test->result->settings, &flags);
    gtest_begin(test, &STYLE, out);
    declare_modules(test, &flags, out);
    gtest_tools(observation->environment, out);
    buffer_printf(out, "  Context context(%s);\n  context.SetMessageConsumer(print);\n",
                  gtest_environment(observation->environment).text);
    declare_options(&flags, out);
    buffer_append_text(out,
                       "  std::vector<uint32_t> output;\n"
                       "  const spv_result_t result = Link(context, modules, &output, options);\n");
    buffer_append_text(out,
                       observation->tool->verdict == VERDICT_REJECTED
                           ? "  ASSERT_GE(result, SPV_SUCCESS);\n"
                           : "  // Valid modules need not fit together, so they may be refused.\n"
                             "  if (result < SPV_SUCCESS) return;\n");
    bool done = gtest_check_output(test, out, error);
    gtest_end(test, out);
    return done;
}

const TestStyle test_style_link = {write_test};
