#include "harness/targets/shared/gtest.h"

#include "base/memory.h"
#include "harness/options/flags.h"
#include "spirv/bundle.h"

#include <ctype.h>
#include <string.h>

enum { WORDS_IN_LINE = 6 };

void gtest_begin(const TestCase *test, const GtestStyle *style, Buffer *out) {
    Verdict verdict = test->observation->tool->verdict;
    buffer_printf(out, "// For %s in SPIRV-Tools.\n\n", style->folder);
    if (verdict_is_exhaustion(verdict))
        buffer_append_text(out, "#include <sys/resource.h>\n\n#include <cstdlib>\n");
    // The suite's fixtures take gmock for granted.
    buffer_printf(out,
                  "#include <iostream>\n#include <string>\n#include <vector>\n\n"
                  "#include \"%s\"\n#include \"spirv-tools/libspirv.hpp\"\n",
                  style->fixture ? "gmock/gmock.h" : "gtest/gtest.h");
    if (style->header)
        buffer_printf(out, "#include \"%s\"\n", style->header);
    buffer_append_text(out, "\nnamespace spvtools {\nnamespace {\n\n");
    if (style->fixture)
        buffer_printf(out, "using %s = %s;\n\n", style->suite, style->fixture);
    test_case_describe(test, "//", out);
    buffer_printf(out, "TEST%s(%s, Finding%s) {\n", style->fixture ? "_F" : "", style->suite,
                  test->sought.id);
    if (verdict_is_exhaustion(verdict))
        buffer_append_text(out, "  const auto run = [&] {\n");
}

// A hang or a blow-up ends only at a limit, which must not hold for the other tests.
static void run_under_limit(Verdict verdict, Buffer *out) {
    bool is_hang = verdict == VERDICT_TIMEOUT;
    size_t most = is_hang ? FULL_LIMIT_SECONDS : FULL_MEMORY_LIMIT;
    buffer_printf(out,
                  "  };\n  const rlimit limit{%zu, %zu};\n"
                  "  EXPECT_EXIT((setrlimit(%s, &limit), run(), std::_Exit(HasFailure())),\n"
                  "              ::testing::ExitedWithCode(0), \"\");\n",
                  most, most, is_hang ? "RLIMIT_CPU" : "RLIMIT_AS");
}

void gtest_end(const TestCase *test, Buffer *out) {
    if (verdict_is_exhaustion(test->observation->tool->verdict))
        run_under_limit(test->observation->tool->verdict, out);
    buffer_append_text(out, "}\n\n}  // namespace\n}  // namespace spvtools\n");
}

Path gtest_environment(const char *name) {
    static const char *const families[][2] = {
        {"vulkan", "VULKAN"}, {"opencl", "OPENCL"}, {"opengl", "OPENGL"}};
    if (text_equal(name, "vulkan1.1spv1.4"))
        return path_format("SPV_ENV_VULKAN_1_1_SPIRV_1_4");
    const char *family = "UNIVERSAL", *dot = strchr(*name ? name : "spv1.6", '.');
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (text_starts_with(name, families[i][0]))
            family = families[i][1];
    return path_format("SPV_ENV_%s%s_%c_%c", family,
                       text_ends_with(name, "embedded") ? "_EMBEDDED" : "", dot[-1], dot[1]);
}

Path gtest_environment_of(Bytes module) {
    return gtest_environment(path_format("spv1.%u", binary_minor_version(module)).text);
}

static void append_escaped(Bytes contents, Buffer *out) {
    buffer_append_text(out, "(\n      \"");
    for (size_t i = 0; i < contents.size; i++) {
        uint8_t byte = contents.data[i];
        if (byte == '\n')
            buffer_append_text(out, "\\n\"\n      \"");
        else
            buffer_printf(out, isprint(byte) && !strchr("\"\\?", byte) ? "%c" : "\\%03o", byte);
    }
    buffer_printf(out, "\",\n      %zu);\n", contents.size);
}

void gtest_string(const char *name, Bytes contents, Buffer *out) {
    bool is_plain = !bytes_hold(contents, ")\"");
    for (size_t i = 0; i < contents.size; i++)
        is_plain &= isprint(contents.data[i]) || contents.data[i] == '\n';
    buffer_printf(out, "  const std::string %s", name);
    if (!is_plain) {
        append_escaped(contents, out);
        return;
    }
    buffer_append_text(out, " = R\"(");
    buffer_append(out, contents.data, contents.size);
    buffer_append_text(out, ")\";\n");
}

void gtest_assembly(const char *name, const Buffer *assembly, Buffer *out) {
    Buffer text = {0};
    buffer_printf(&text, "\n%s", buffer_text(assembly));
    gtest_string(name, buffer_bytes(&text), out);
    buffer_free(&text);
}

static void append_words(Bytes module, Buffer *out) {
    for (size_t i = 0; i < module.size / sizeof(uint32_t); i++) {
        uint32_t word;
        memcpy(&word, module.data + i * sizeof word, sizeof word);
        buffer_printf(out, "%s0x%08x,", i % WORDS_IN_LINE ? " " : "\n      ", word);
    }
}

void gtest_module(const TestCase *test, size_t index, const char *name, Buffer *out) {
    Bytes module = buffer_bytes(&test->input);
    if (target_takes_bundles(observer_subject(test->observer)->target))
        module = bundle_split(module).modules[index];
    if (!test->texts.count) {
        buffer_append_text(out, "  // No assembly text shows the fault.\n");
        buffer_printf(out, "  const std::vector<uint32_t> %s = {", name);
        append_words(module, out);
        buffer_append_text(out, "\n  };\n");
        return;
    }
    gtest_assembly(path_format("%s_text", name).text, &test->texts.items[index], out);
    buffer_printf(out,
                  "  std::vector<uint32_t> %s;\n"
                  "  ASSERT_TRUE(SpirvTools(%s).Assemble(%s_text, &%s%s));\n",
                  name, gtest_environment_of(module).text, name, name,
                  test->keeps_ids ? ",\n      SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS" : "");
}

void gtest_tools(const char *environment, Buffer *out) {
    buffer_printf(out,
                  "\n  const auto print = [](spv_message_level_t, const char*, const "
                  "spv_position_t&,\n"
                  "                        const char* message) { std::cerr << message << '\\n'; "
                  "};\n"
                  "  SpirvTools tools(%s);\n  tools.SetMessageConsumer(print);\n",
                  gtest_environment(environment).text);
}

static void replace_all(char *text, char old, char replacement) {
    for (; (text = strchr(text, old)); text++)
        *text = replacement;
}

void gtest_validator_options(const char *options, const char *flags, Buffer *out) {
    Settings settings = {0};
    TEXT_COPY(settings.flags, flags);
    FlagList list;
    flags_read(target_val.options, &settings, &list);
    for (const Flag *flag = list.items; flag < list.items + list.count; flag++) {
        Path value = flag->option->kind == VALUE_NUMBER
                         ? path_format("spv_validator_limit_%s, %u",
                                       flag->option->name + strlen("--"), flag_number(flag))
                         : path_format("%s", flag->value ? flag->value : "true");
        replace_all(value.text, '-', '_');
        replace_all(value.text, ':', ',');
        buffer_printf(out, "  %s(%s, %s);\n", (const char *)flag->option->data, options,
                      value.text);
    }
}

bool gtest_call(const TestCase *test, const char *call, Buffer *out) {
    bool is_valid = test->observation->input_validity == VALIDITY_VALID;
    if (is_valid)
        buffer_printf(out, "  ASSERT_TRUE(%s);\n", call);
    else
        buffer_printf(out, "  // The input may be refused, but the call must return.\n  %s;\n",
                      call);
    return is_valid;
}

// The test has only the validator of the build that it runs on.
static bool own_validator_rejects_output(const Observation *observation) {
    ReferenceTool *own = observation_reference(observation, ROLE_OWN_VALIDATOR);
    ReferenceRequest request = {.input = observation->tool->output,
                                .environment = observation->environment,
                                .flags = observation->output_flags};
    return own && outcome_is(own->run(own, &request), VERDICT_REJECTED);
}

static bool check_against_bad_output(const TestCase *test, Buffer *out, Error *error) {
    Buffer text = {0};
    bool has_text = module_as_text(test->observation->tool->output, &text);
    buffer_printf(out,
                  "\n  // This is what the build at fault writes, and %s.\n"
                  "  // Once that is fixed, check for the right instructions instead.\n",
                  test->fault->miscompilation ? "it computes the wrong values"
                                              : "a newer validator rejects it");
    gtest_assembly("bad_text", &text, out);
    buffer_append_text(out, "  std::string output_text;\n"
                            "  std::vector<uint32_t> bad, renumbered;\n"
                            "  ASSERT_TRUE(tools.Assemble(bad_text, &bad));\n"
                            "  ASSERT_TRUE(tools.Disassemble(output, &output_text));\n"
                            "  ASSERT_TRUE(tools.Assemble(output_text, &renumbered));\n"
                            "  EXPECT_FALSE(renumbered == bad) << output_text;\n");
    buffer_free(&text);
    return has_text || fail(error, "no assembly text gives the output that is at fault");
}

bool gtest_check_output(TestCase *test, Buffer *out, Error *error) {
    const Observation *observation = test->observation;
    buffer_append_text(out, "  ValidatorOptions output_rules;\n");
    gtest_validator_options("output_rules", observation->output_flags, out);
    buffer_append_text(
        out, "  EXPECT_TRUE(tools.Validate(output.data(), output.size(), output_rules));\n");
    return observation->tool->verdict != VERDICT_ACCEPTED ||
           own_validator_rejects_output(observation) || check_against_bad_output(test, out, error);
}
