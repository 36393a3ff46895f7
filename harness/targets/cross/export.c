// A shader for SPIRV-Cross's test_shaders.py, which takes the options from the file's name.
#include "base/memory.h"
#include "harness/export/test_style.h"
#include "harness/observe/stock.h"
#include "harness/options/parse.h"
#include "harness/targets/cross/cross.h"
#include "harness/targets/cross/glsl_request.h"
#include "oracles/glsl/source.h"

typedef struct {
    spvc_backend backend;
    const char *folder;
    const char *flags; // that the script always gives, or by default
} Suite;

static const Suite SUITES[] = {
    {SPVC_BACKEND_GLSL, "shaders-no-opt", "--entry=main"},
    {SPVC_BACKEND_HLSL, "shaders-hlsl-no-opt",
     "--entry=main --hlsl --hlsl-enable-compat --shader-model=50"},
    {SPVC_BACKEND_MSL, "shaders-msl-no-opt", "--entry=main --msl --msl-version=10200"},
    {SPVC_BACKEND_JSON, "shaders-reflection", "--entry=main --reflect"},
};

enum {
    GLSL = 1 << SPVC_BACKEND_GLSL,
    HLSL = 1 << SPVC_BACKEND_HLSL,
    MSL = 1 << SPVC_BACKEND_MSL,
};

// The parts of a name, and the flags that the script gives for each.
static const struct {
    const char *part;
    unsigned backends;
    const char *flags[2];
} NAME_PARTS[] = {
    {"nocompat.vk", GLSL, {"--vulkan-semantics"}},
    {"es", GLSL, {"--version=310", "--es"}},
    {"legacy", GLSL, {"--version=100", "--es"}},
    {"sso", GLSL, {"--separate-shader-objects"}},
    {"flatten_dim", GLSL, {"--flatten-multidimensional-arrays"}},
    {"push-ubo", GLSL, {"--glsl-emit-push-constant-as-ubo"}},
    {"no-samplerless", GLSL, {"--vulkan-glsl-disable-ext-samplerless-texture-functions"}},
    {"no-qualifier-deduction", GLSL, {"--disable-storage-image-qualifier-deduction"}},
    {"force-flattened-io", GLSL, {"--glsl-force-flattened-io-blocks"}},
    {"flatten", GLSL | HLSL, {"--flatten-ubo"}},
    {"line", GLSL | HLSL | MSL, {"--emit-line-directives"}},
    {"zero-initialize", GLSL | HLSL | MSL, {"--force-zero-initialized-variables"}},
    {"relax-nan", GLSL | HLSL | MSL, {"--relax-nan-checks"}},
    {"sm30", HLSL, {"--shader-model=30"}},
    {"sm51", HLSL, {"--shader-model=51"}},
    {"sm60", HLSL, {"--shader-model=60"}},
    {"sm61", HLSL, {"--shader-model=61"}},
    {"sm62", HLSL, {"--shader-model=62"}},
    {"force-uav", HLSL, {"--hlsl-force-storage-buffer-as-uav"}},
    {"nonwritable-uav-texture", HLSL, {"--hlsl-nonwritable-uav-texture-as-srv"}},
    {"native-16bit", HLSL, {"--hlsl-enable-16bit-types"}},
    {"flatten-matrix-vertex-input", HLSL, {"--hlsl-flatten-matrix-vertex-input-semantics"}},
    {"msl11", MSL, {"--msl-version=10100"}},
    {"msl2", MSL, {"--msl-version=20000"}},
    {"msl21", MSL, {"--msl-version=20100"}},
    {"msl22", MSL, {"--msl-version=20200"}},
    {"msl23", MSL, {"--msl-version=20300"}},
    {"msl24", MSL, {"--msl-version=20400"}},
    {"msl3", MSL, {"--msl-version=30000"}},
    {"ios", MSL, {"--msl-ios"}},
    {"argument", MSL, {"--msl-argument-buffers"}},
    {"swizzle", MSL, {"--msl-swizzle-texture-samples"}},
    {"pad-fragment", MSL, {"--msl-pad-fragment-output"}},
    {"capture", MSL, {"--msl-capture-output"}},
    {"domain", MSL, {"--msl-domain-lower-left"}},
    {"texture-buffer-native", MSL, {"--msl-texture-buffer-native"}},
    {"framebuffer-fetch", MSL, {"--msl-framebuffer-fetch"}},
    {"invariant-float-math", MSL, {"--msl-invariant-float-math"}},
    {"emulate-cube-array", MSL, {"--msl-emulate-cube-array"}},
    {"force-active", MSL, {"--msl-force-active-argument-buffer-resources"}},
    {"multiview", MSL, {"--msl-multiview"}},
    {"no-layered", MSL, {"--msl-multiview-no-layered-rendering"}},
    {"viewfromdev", MSL, {"--msl-view-index-from-device-index"}},
    {"dispatchbase", MSL, {"--msl-dispatch-base"}},
    {"force-native-array", MSL, {"--msl-force-native-arrays"}},
    {"no-user-varying", MSL, {"--msl-no-clip-distance-user-varying"}},
    {"raw-tess-in", MSL, {"--msl-raw-buffer-tese-input"}},
    {"for-tess", MSL, {"--msl-vertex-for-tessellation"}},
    {"arrayed-subpass", MSL, {"--msl-arrayed-subpass-input"}},
    {"1d-as-2d", MSL, {"--msl-texture-1d-as-2d"}},
    {"simd", MSL, {"--msl-ios-use-simdgroup-functions"}},
    {"emulate-subgroup", MSL, {"--msl-emulate-subgroups"}},
    {"force-sample", MSL, {"--msl-force-sample-rate-shading"}},
    {"discard-checks", MSL, {"--msl-check-discarded-frag-stores"}},
    {"decoration-binding", MSL, {"--msl-decoration-binding"}},
};

// The file's name, and what the script makes of it.
typedef struct {
    Buffer name;
    Buffer flags;
    const char *environment;
} Shader;

static void add_option_parts(const Suite *suite, const Settings *settings, Shader *shader) {
    static const char eliminate[] = "--remove-unused-variables";
    buffer_append_text(&shader->flags, suite->flags);
    for (size_t i = 0; i < COUNT_OF(NAME_PARTS); i++) {
        const char *const *flags = NAME_PARTS[i].flags;
        if (!(NAME_PARTS[i].backends & 1U << suite->backend) ||
            !settings_has_flag(settings, flags[0]) ||
            (flags[1] && !settings_has_flag(settings, flags[1])))
            continue;
        buffer_printf(&shader->name, ".%s", NAME_PARTS[i].part);
        buffer_printf(&shader->flags, " %s %s", flags[0], flags[1] ? flags[1] : "");
    }
    if (suite->backend == SPVC_BACKEND_GLSL && settings_has_flag(settings, eliminate))
        buffer_printf(&shader->flags, " %s", eliminate);
    else if (suite->backend == SPVC_BACKEND_GLSL)
        buffer_append_text(&shader->name, ".noeliminate");
}

static Shader name_shader(const TestCase *test, const Suite *suite) {
    const Observation *observation = test->observation;
    GlslRequest request = {0};
    if (observation->module)
        cross_glsl_request(observation, &request);
    const GlslStage *known =
        request.entry_point ? glsl_stage_of(instruction_operand(request.entry_point, 0)) : NULL;
    const char *stage = known ? known->name : "comp";
    unsigned minor = binary_minor_version(buffer_bytes(&test->input));
    Shader shader = {.environment = minor > 4    ? "spv1.6"
                                    : minor == 4 ? "vulkan1.1spv1.4"
                                                 : "vulkan1.1"};
    buffer_printf(&shader.name, "%s/asm/%s/finding-%s.asm%s", suite->folder, stage, test->sought.id,
                  minor > 4    ? ".spv16"
                  : minor == 4 ? ".spv14"
                               : "");
    add_option_parts(suite, &test->result->settings, &shader);
    // Of the others, ".invalid" would turn off the check of the output.
    if (suite->backend == SPVC_BACKEND_GLSL &&
        !outcome_is(observation_validate(observation, observation->input, shader.environment,
                                         "--scalar-block-layout"),
                    VERDICT_ACCEPTED))
        buffer_append_text(&shader.name, ".invalid");
    buffer_printf(&shader.name, ".%s", stage);
    return shader;
}

static void append_commands(const TestCase *test, const char *file, Buffer *text) {
    buffer_printf(text,
                  "\nThese commands show the fault:\n"
                  "spirv-as --preserve-numeric-ids --target-env spv1.%u %s -o input.spv\n",
                  binary_minor_version(buffer_bytes(&test->input)), file);
    StockScript script =
        stock_script(observer_subject(test->observer), test->result, test->fault, "input.spv");
    stock_script_print(&script, false, text);
    stock_script_free(&script);
}

static bool shows_under_script(TestCase *test, const Shader *shader) {
    Settings settings = test->result->settings;
    Error ignored; // a build that lacks a flag does not show it
    return options_parse_text(observer_subject(test->observer)->target, buffer_text(&shader->flags),
                              &settings, &ignored) &&
           test_case_shows_under(test, &settings);
}

static const Suite *suite_of(const TestCase *test) {
    FlagList flags;
    cross_read_flags(test->observation->flags, &flags);
    for (size_t i = 0; i < COUNT_OF(SUITES); i++)
        if (SUITES[i].backend == cross_backend(&flags))
            return &SUITES[i];
    return NULL;
}

static bool write_test(TestCase *test, Buffer *out, Error *error) {
    const Suite *suite = suite_of(test);
    if (!suite)
        return fail(error, "SPIRV-Cross has no tests of its C++ output");
    if (!test->texts.count)
        return fail(error,
                    "SPIRV-Cross's tests are assembly, and no assembly text shows the fault");
    Shader shader = name_shader(test, suite);
    Buffer text = {0};
    buffer_printf(out, "; For SPIRV-Cross, as %s\n", buffer_text(&shader.name));
    test_case_describe(test, ";", out);
    append_commands(test, path_name(buffer_text(&shader.name)), &text);
    if (test->fault->miscompilation)
        buffer_append_text(&text, "\ntest_shaders.py runs no shader, so it fails only against a "
                                  "reference file\nthat a fixed build has written.\n");
    if (!shows_under_script(test, &shader))
        buffer_append_text(&text, "\nUnder this name test_shaders.py does not show the fault: it "
                                  "needs the flags above,\nand an entry point called main.\n");
    append_comment(out, ";", buffer_text(&text));
    buffer_printf(out, "\n%s", buffer_text(test->texts.items));
    buffer_free(&text);
    buffer_free(&shader.name);
    buffer_free(&shader.flags);
    return true;
}

const TestStyle test_style_cross = {write_test};
