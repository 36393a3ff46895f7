// spirv-cross to GLSL, HLSL and MSL, through the C API, in the steps that the stock tool takes.
#include "harness/target.h"
#include "base/memory.h"
#include "harness/targets/shared/debian_builds.h"

#include <spirv_cross/spirv_cross_c.h>
#include <string.h>

#define HLSL "--hlsl"
#define MSL "--msl"
#define OPTION(name) SPVC_COMPILER_OPTION_##name

enum { DEFAULT_SHADER_MODEL = 30 };

// A flag that ends in "=N" is two arguments on the stock command line.
typedef struct {
    const char *flag;
    spvc_backend backend; // SPVC_BACKEND_NONE for any
    spvc_compiler_option option;
    unsigned value;
    unsigned percent; // how often it is drawn
} Switch;

// Where two switches set one option, the later one wins.
static const Switch switches[] = {
    {"--force-temporary", SPVC_BACKEND_NONE, OPTION(FORCE_TEMPORARY), 1, 10},
    {"--fixup-clipspace", SPVC_BACKEND_NONE, OPTION(FIXUP_DEPTH_CONVENTION), 1, 5},
    {"--flip-vert-y", SPVC_BACKEND_NONE, OPTION(FLIP_VERTEX_Y), 1, 5},
    {"--emit-line-directives", SPVC_BACKEND_NONE, OPTION(EMIT_LINE_DIRECTIVES), 1, 5},
    {"--relax-nan-checks", SPVC_BACKEND_NONE, OPTION(RELAX_NAN_CHECKS), 1, 5},
    {"--force-zero-initialized-variables", SPVC_BACKEND_NONE,
     OPTION(FORCE_ZERO_INITIALIZED_VARIABLES), 1, 10},
    {"--flatten-multidimensional-arrays", SPVC_BACKEND_GLSL,
     OPTION(FLATTEN_MULTIDIMENSIONAL_ARRAYS), 1, 10},
    {"--vulkan-semantics", SPVC_BACKEND_GLSL, OPTION(GLSL_VULKAN_SEMANTICS), 1, 60},
    {"--es", SPVC_BACKEND_GLSL, OPTION(GLSL_ES), 1, 10},
    {"--version=100", SPVC_BACKEND_GLSL, OPTION(GLSL_VERSION), 100, 3},
    {"--version=310", SPVC_BACKEND_GLSL, OPTION(GLSL_VERSION), 310, 10},
    {"--version=330", SPVC_BACKEND_GLSL, OPTION(GLSL_VERSION), 330, 5},
    {"--version=460", SPVC_BACKEND_GLSL, OPTION(GLSL_VERSION), 460, 30},
    {"--separate-shader-objects", SPVC_BACKEND_GLSL, OPTION(GLSL_SEPARATE_SHADER_OBJECTS), 1, 10},
    {"--glsl-force-flattened-io-blocks", SPVC_BACKEND_GLSL, OPTION(GLSL_FORCE_FLATTENED_IO_BLOCKS),
     1, 10},
    {"--glsl-emit-push-constant-as-ubo", SPVC_BACKEND_GLSL,
     OPTION(GLSL_EMIT_PUSH_CONSTANT_AS_UNIFORM_BUFFER), 1, 10},
    {"--glsl-emit-ubo-as-plain-uniforms", SPVC_BACKEND_GLSL,
     OPTION(GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS), 1, 10},
    {"--shader-model=50", SPVC_BACKEND_HLSL, OPTION(HLSL_SHADER_MODEL), 50, 85},
    {"--shader-model=62", SPVC_BACKEND_HLSL, OPTION(HLSL_SHADER_MODEL), 62, 60},
    {"--hlsl-enable-16bit-types", SPVC_BACKEND_HLSL, OPTION(HLSL_ENABLE_16BIT_TYPES), 1, 30},
    {"--hlsl-force-storage-buffer-as-uav", SPVC_BACKEND_HLSL,
     OPTION(HLSL_FORCE_STORAGE_BUFFER_AS_UAV), 1, 10},
    {"--hlsl-flatten-matrix-vertex-input-semantics", SPVC_BACKEND_HLSL,
     OPTION(HLSL_FLATTEN_MATRIX_VERTEX_INPUT_SEMANTICS), 1, 10},
    {"--msl-version=20100", SPVC_BACKEND_MSL, OPTION(MSL_VERSION), 20100, 70},
    {"--msl-version=30000", SPVC_BACKEND_MSL, OPTION(MSL_VERSION), 30000, 60},
    {"--msl-ios", SPVC_BACKEND_MSL, OPTION(MSL_PLATFORM), SPVC_MSL_PLATFORM_IOS, 15},
    {"--msl-argument-buffers", SPVC_BACKEND_MSL, OPTION(MSL_ARGUMENT_BUFFERS), 1, 20},
    {"--msl-capture-output", SPVC_BACKEND_MSL, OPTION(MSL_CAPTURE_OUTPUT_TO_BUFFER), 1, 10},
    {"--msl-force-native-arrays", SPVC_BACKEND_MSL, OPTION(MSL_FORCE_NATIVE_ARRAYS), 1, 10},
    {"--msl-multi-patch-workgroup", SPVC_BACKEND_MSL, OPTION(MSL_MULTI_PATCH_WORKGROUP), 1, 10},
    {"--msl-pad-fragment-output", SPVC_BACKEND_MSL, OPTION(MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS), 1,
     10},
    {"--msl-swizzle-texture-samples", SPVC_BACKEND_MSL, OPTION(MSL_SWIZZLE_TEXTURE_SAMPLES), 1, 10},
    {"--msl-texture-1d-as-2d", SPVC_BACKEND_MSL, OPTION(MSL_TEXTURE_1D_AS_2D), 1, 10},
};

static spvc_backend backend_of(const Settings *settings) {
    if (settings_has_flag(settings, MSL))
        return SPVC_BACKEND_MSL;
    return settings_has_flag(settings, HLSL) ? SPVC_BACKEND_HLSL : SPVC_BACKEND_GLSL;
}

static bool suits_backend(const Switch *entry, const Settings *settings) {
    return entry->backend == SPVC_BACKEND_NONE || entry->backend == backend_of(settings);
}

static bool is_in_effect(const Switch *entry, const Settings *settings) {
    return settings_has_flag(settings, entry->flag) && suits_backend(entry, settings);
}

static bool cross_knows_flag(const char *flag) {
    for (size_t index = 0; index < COUNT_OF(switches); index++)
        if (text_equal(flag, switches[index].flag))
            return true;
    return text_equal(flag, HLSL) || text_equal(flag, MSL);
}

static void cross_vary_settings(Random *random, Settings *settings) {
    settings->flags[0] = '\0';
    if (!random_one_in(random, 3))
        settings_add_flag(settings, random_one_in(random, 2) ? HLSL : MSL);
    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        const Switch *entry = &switches[index];
        if (suits_backend(entry, settings) && random_percent(random, entry->percent))
            settings_add_flag(settings, entry->flag);
    }
}

static bool cross_stock_command(const Build *build, const Settings *settings, const char *input,
                                const char *output, TextList *command) {
    char program[PATH_MAX];
    bool installed = build_program(build, "spirv-cross", program);
    text_list_add(command, program);
    if (backend_of(settings) != SPVC_BACKEND_GLSL)
        text_list_add(command, backend_of(settings) == SPVC_BACKEND_MSL ? MSL : HLSL);
    for (size_t index = 0; index < COUNT_OF(switches); index++)
        if (is_in_effect(&switches[index], settings))
            text_list_split(command, switches[index].flag, "=");
    text_list_add(command, input);
    text_list_add(command, "--output");
    text_list_add(command, output);
    return installed;
}

#define CROSS_FUNCTIONS(X)                                                                         \
    X(context_create)                                                                              \
    X(context_destroy)                                                                             \
    X(context_get_last_error_string)                                                               \
    X(context_parse_spirv)                                                                         \
    X(context_create_compiler)                                                                     \
    X(compiler_create_compiler_options)                                                            \
    X(compiler_options_set_uint)                                                                   \
    X(compiler_install_compiler_options)                                                           \
    X(compiler_build_dummy_sampler_for_combined_images)                                            \
    X(compiler_set_decoration)                                                                     \
    X(compiler_create_shader_resources)                                                            \
    X(compiler_build_combined_image_samplers)                                                      \
    X(compiler_hlsl_remap_num_workgroups_builtin)                                                  \
    X(compiler_compile)

#define DECLARE_FUNCTION(name) __typeof__(spvc_##name) *(name);
static struct { CROSS_FUNCTIONS(DECLARE_FUNCTION) } spvc;

static bool cross_open(const ToolLibrary *library, Error *error) {
#define BIND_FUNCTION(name)                                                                        \
    if (!tool_bind(library, "spvc_" #name, &spvc.name, error))                                     \
        return false;
    CROSS_FUNCTIONS(BIND_FUNCTION)
    return true;
}

static unsigned value_of(const Settings *settings, spvc_compiler_option option, unsigned value) {
    for (size_t index = 0; index < COUNT_OF(switches); index++)
        if (switches[index].option == option && is_in_effect(&switches[index], settings))
            value = switches[index].value;
    return value;
}

static bool install_options(spvc_compiler compiler, const Settings *settings) {
    spvc_compiler_options options;
    if (spvc.compiler_create_compiler_options(compiler, &options) != SPVC_SUCCESS)
        return false;
    if (backend_of(settings) == SPVC_BACKEND_MSL)
        spvc.compiler_options_set_uint(options, OPTION(MSL_IOS_SUPPORT_BASE_VERTEX_INSTANCE), 1);
    for (size_t index = 0; index < COUNT_OF(switches); index++)
        if (is_in_effect(&switches[index], settings))
            spvc.compiler_options_set_uint(options, switches[index].option, switches[index].value);
    return spvc.compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS;
}

// Plain GLSL and the oldest HLSL have no separate images and samplers.
static bool combines_samplers(const Settings *settings) {
    if (backend_of(settings) == SPVC_BACKEND_GLSL)
        return value_of(settings, OPTION(GLSL_VULKAN_SEMANTICS), 0) == 0;
    return backend_of(settings) == SPVC_BACKEND_HLSL &&
           value_of(settings, OPTION(HLSL_SHADER_MODEL), DEFAULT_SHADER_MODEL) ==
               DEFAULT_SHADER_MODEL;
}

static bool prepare_resources(spvc_compiler compiler, const Settings *settings) {
    bool combines = combines_samplers(settings);
    spvc_variable_id sampler = 0;
    if (combines &&
        spvc.compiler_build_dummy_sampler_for_combined_images(compiler, &sampler) != SPVC_SUCCESS)
        return false;
    if (sampler != 0) {
        spvc.compiler_set_decoration(compiler, sampler, SpvDecorationDescriptorSet, 0);
        spvc.compiler_set_decoration(compiler, sampler, SpvDecorationBinding, 0);
    }
    spvc_resources resources;
    if (spvc.compiler_create_shader_resources(compiler, &resources) != SPVC_SUCCESS ||
        (combines && spvc.compiler_build_combined_image_samplers(compiler) != SPVC_SUCCESS))
        return false;
    if (backend_of(settings) == SPVC_BACKEND_HLSL)
        spvc.compiler_hlsl_remap_num_workgroups_builtin(compiler);
    return true;
}

static void cross_run(const ToolRequest *request, ToolReply *reply) {
    const Settings *settings = request->settings;
    spvc_context context;
    if (spvc.context_create(&context) != SPVC_SUCCESS) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "cannot create a context");
        return;
    }
    spvc_parsed_ir module;
    spvc_compiler compiler;
    const char *source;
    if (spvc.context_parse_spirv(context, (const SpvId *)request->input.data,
                                 request->input.size / sizeof(SpvId), &module) == SPVC_SUCCESS &&
        spvc.context_create_compiler(context, backend_of(settings), module,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) == SPVC_SUCCESS &&
        install_options(compiler, settings) && prepare_resources(compiler, settings) &&
        spvc.compiler_compile(compiler, &source) == SPVC_SUCCESS)
        tool_output(reply, source, strlen(source));
    else
        tool_conclude(reply, VERDICT_REJECTED, spvc.context_get_last_error_string(context));
    spvc.context_destroy(context);
}

extern const Profile cross_profile;

const Target target_cross = {
    .name = "cross",
    .summary = "spirv-cross: to GLSL, HLSL and MSL",
    .family = "spirv-cross",
    .system_builds = {DEBIAN_BUILD("1.3.239")},
    .libraries = {"libspirv-cross-c-shared.so.0", "libspirv-cross-c-shared.so"},
    .entry_symbol = "spvc_context_create",
    .library_precedence = 5,
    .install_hint = "apt-get install spirv-cross libspirv-cross-c-shared0",
    .language = LANGUAGE_SPIRV,
    .output_extension = ".txt",
    .cares = CARES_VALID_ONLY,
    .profile = &cross_profile,
    .helpers = {NEWEST_VALIDATOR},
    .mix = {.flavour = FLAVOUR_SHADER, .preserving_percent = 95},
    .seed_folders = {"spirv"},
    .knows_flag = cross_knows_flag,
    .vary_settings = cross_vary_settings,
    .settings_percent = 25,
    .stock_command = cross_stock_command,
    .open = cross_open,
    .run = cross_run,
};
