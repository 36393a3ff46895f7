#include "base/memory.h"
#include "harness/options/vary.h"
#include "harness/targets/cross/cross.h"

// The languages for which a row is drawn.
enum { GLSL = 1 << 0, HLSL = 1 << 1, MSL = 1 << 2, ANY = GLSL | HLSL | MSL };

#define SETS(option, value)                                                                        \
    .code = SPVC_COMPILER_OPTION_##option, .data = &(const unsigned) {                             \
        value                                                                                      \
    }
#define ON(option) SETS(option, 1)
#define OFF(option) SETS(option, 0)
#define NUMBER .kind = VALUE_NUMBER, .is_separate = true
#define SETS_NUMBER(option) NUMBER, .code = SPVC_COMPILER_OPTION_##option
#define ARGUMENTS(count, expression)                                                               \
    .kind = VALUE_TEXT, .is_separate = true, .arguments = (count), .pattern = (expression)
#define ONE_OF(names) .kind = VALUE_CHOICE, .is_separate = true, .choices = (names)

#define INDEX "[0-9]{1,9}"
#define NAME "[^/,]+"
#define STAGES "vert|frag|comp|tesc|tese|geom|rgen|rint|rahit|rchit|rmiss|rcall|mesh|task"
#define MSL_VARIABLE INDEX ",(any32|any16|u16|u8|other)," INDEX
#define MSL_RATE ",(vertex|primitive|patch)"

static const ToolOption OPTIONS[] = {
    {"--output", OUTPUT_FIELDS},
    {.name = "--hlsl"},
    {"--msl", .aliases = "--metal"},
    {.name = "--cpp"},
    {.name = "--reflect"},

    {"--entry", ARGUMENTS(1, NAME)},
    {"--stage", ONE_OF(STAGES)},
    {"--rename-entry-point", ARGUMENTS(3, NAME "," NAME ",(" STAGES ")"), .repeats = true},
    {"--rename-interface-variable", ARGUMENTS(3, "(in|out)," INDEX "," NAME), .repeats = true,
     .samples = "in,0,renamed_input|out,0,renamed_output", .group = ANY, .weight = 2},
    {"--remove-unused-variables", .group = ANY, .weight = 8},
    {"--flatten-ubo", .group = GLSL | HLSL, .weight = 8},
    {"--force-temporary", ON(FORCE_TEMPORARY), .group = ANY, .weight = 8},
    {"--force-zero-initialized-variables", ON(FORCE_ZERO_INITIALIZED_VARIABLES), .group = ANY,
     .weight = 8},
    {"--fixup-clipspace", ON(FIXUP_DEPTH_CONVENTION), .group = ANY, .weight = 3},
    {"--flip-vert-y", ON(FLIP_VERTEX_Y), .group = ANY, .weight = 3},
    {"--emit-line-directives", ON(EMIT_LINE_DIRECTIVES), .group = ANY, .weight = 3},
    {"--relax-nan-checks", ON(RELAX_NAN_CHECKS), .group = ANY, .weight = 3},
    {"--disable-storage-image-qualifier-deduction", OFF(ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION),
     .group = GLSL | MSL, .weight = 2},
    {"--flatten-multidimensional-arrays", ON(FLATTEN_MULTIDIMENSIONAL_ARRAYS), .group = GLSL,
     .weight = 6},
    {"--mask-stage-output-location", ARGUMENTS(2, INDEX "," INDEX), .repeats = true,
     .samples = "0,0|1,0", .group = MSL, .weight = 3},
    {"--mask-stage-output-builtin", ONE_OF("Position|PointSize|ClipDistance|CullDistance"),
     .repeats = true, .group = MSL, .weight = 3},

    {"--vulkan-semantics", "-V", ON(GLSL_VULKAN_SEMANTICS), .group = GLSL, .weight = 4},
    {"--version", SETS_NUMBER(GLSL_VERSION),
     .samples = "100|120|150|300|310|310|320|320|330|420|450|460", .group = GLSL, .weight = 8},
    {"--es", ON(GLSL_ES)},
    {"--no-es", OFF(GLSL_ES), .group = GLSL, .weight = 1},
    {"--extension", ARGUMENTS(1, NAME), .repeats = true},
    {"--separate-shader-objects", ON(GLSL_SEPARATE_SHADER_OBJECTS), .group = GLSL, .weight = 5},
    {"--glsl-emit-push-constant-as-ubo", ON(GLSL_EMIT_PUSH_CONSTANT_AS_UNIFORM_BUFFER),
     .group = GLSL, .weight = 4},
    {"--glsl-emit-ubo-as-plain-uniforms", ON(GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS),
     .group = GLSL, .weight = 4},
    {"--glsl-force-flattened-io-blocks", ON(GLSL_FORCE_FLATTENED_IO_BLOCKS), .group = GLSL,
     .weight = 5},
    {"--glsl-ovr-multiview-view-count", SETS_NUMBER(GLSL_OVR_MULTIVIEW_VIEW_COUNT), .samples = "2",
     .group = GLSL, .weight = 1},
    {"--no-420pack-extension", OFF(GLSL_ENABLE_420PACK_EXTENSION), .group = GLSL, .weight = 2},
    {"--no-support-nonzero-baseinstance", OFF(GLSL_SUPPORT_NONZERO_BASE_INSTANCE), .group = GLSL,
     .weight = 1},
    {"--vulkan-glsl-disable-ext-samplerless-texture-functions", .group = GLSL, .weight = 2},
    {"--combined-samplers-inherit-bindings", .group = GLSL, .weight = 2},

    {"--shader-model", SETS_NUMBER(HLSL_SHADER_MODEL), .least = 30,
     .samples = "40|41|50|50|51|60|62|62|65|66", .group = HLSL, .weight = 8},
    {"--hlsl-enable-compat", ON(HLSL_POINT_SIZE_COMPAT), .group = HLSL, .weight = 8},
    {"--hlsl-support-nonzero-basevertex-baseinstance",
     ON(HLSL_SUPPORT_NONZERO_BASE_VERTEX_BASE_INSTANCE), .group = HLSL, .weight = 4},
    {"--hlsl-auto-binding", ONE_OF("push|cbv|srv|uav|sampler|all"), .repeats = true, .group = HLSL,
     .weight = 3},
    {"--hlsl-force-storage-buffer-as-uav", ON(HLSL_FORCE_STORAGE_BUFFER_AS_UAV), .group = HLSL,
     .weight = 4},
    {"--hlsl-nonwritable-uav-texture-as-srv", ON(HLSL_NONWRITABLE_UAV_TEXTURE_AS_SRV),
     .group = HLSL, .weight = 4},
    {"--hlsl-enable-16bit-types", ON(HLSL_ENABLE_16BIT_TYPES), .group = HLSL, .weight = 10},
    {"--hlsl-flatten-matrix-vertex-input-semantics", ON(HLSL_FLATTEN_MATRIX_VERTEX_INPUT_SEMANTICS),
     .group = HLSL, .weight = 4},
    {"--set-hlsl-vertex-input-semantic", ARGUMENTS(2, INDEX "," NAME), .repeats = true,
     .samples = "0,POSITION", .group = HLSL, .weight = 2},
    {"--set-hlsl-named-vertex-input-semantic", ARGUMENTS(2, NAME "," NAME), .repeats = true},

    {"--msl-version", SETS_NUMBER(MSL_VERSION),
     .samples = "10100|20000|20100|20200|20300|20400|30000|30000", .group = MSL, .weight = 8},
    {"--msl-ios", SETS(MSL_PLATFORM, SPVC_MSL_PLATFORM_IOS), .group = MSL, .weight = 10},
    {"--msl-ios-use-simdgroup-functions", ON(MSL_IOS_USE_SIMDGROUP_FUNCTIONS), .group = MSL,
     .weight = 2},
    {"--msl-emulate-cube-array", ON(MSL_EMULATE_CUBEMAP_ARRAY), .group = MSL, .weight = 2},
    {"--msl-argument-buffers", ON(MSL_ARGUMENT_BUFFERS), .group = MSL, .weight = 14},
    {"--msl-argument-buffer-tier", SETS_NUMBER(MSL_ARGUMENT_BUFFERS_TIER), .is_unlisted = true,
     .most = 1, .samples = "1", .group = MSL, .weight = 4},
    {"--msl-force-active-argument-buffer-resources", ON(MSL_FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES),
     .group = MSL, .weight = 3},
    {"--msl-discrete-descriptor-set", NUMBER, .repeats = true, .samples = "0|1", .group = MSL,
     .weight = 2},
    {"--msl-device-argument-buffer", NUMBER, .repeats = true, .samples = "0|1", .group = MSL,
     .weight = 2},
    {"--msl-dynamic-buffer", ARGUMENTS(2, INDEX "," INDEX), .repeats = true, .samples = "0,0|0,1",
     .group = MSL, .weight = 2},
    {"--msl-inline-uniform-block", ARGUMENTS(2, INDEX "," INDEX), .repeats = true,
     .samples = "0,0|0,1", .group = MSL, .weight = 2},
    {"--msl-decoration-binding", ON(MSL_ENABLE_DECORATION_BINDING), .group = MSL, .weight = 3},
    {"--msl-capture-output", ON(MSL_CAPTURE_OUTPUT_TO_BUFFER), .group = MSL, .weight = 5},
    {"--msl-swizzle-texture-samples", ON(MSL_SWIZZLE_TEXTURE_SAMPLES), .group = MSL, .weight = 5},
    {"--msl-pad-fragment-output", ON(MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS), .group = MSL,
     .weight = 3},
    {"--msl-domain-lower-left", ON(MSL_TESS_DOMAIN_ORIGIN_LOWER_LEFT), .group = MSL, .weight = 2},
    {"--msl-texture-buffer-native", ON(MSL_TEXTURE_BUFFER_NATIVE), .group = MSL, .weight = 3},
    {"--msl-texture-1d-as-2d", ON(MSL_TEXTURE_1D_AS_2D), .group = MSL, .weight = 4},
    {"--msl-framebuffer-fetch", ON(MSL_FRAMEBUFFER_FETCH_SUBPASS), .group = MSL, .weight = 3},
    {"--msl-arrayed-subpass-input", ON(MSL_ARRAYED_SUBPASS_INPUT), .group = MSL, .weight = 2},
    {"--msl-invariant-float-math", ON(MSL_INVARIANT_FP_MATH), .is_unlisted = true, .group = MSL,
     .weight = 4},
    {"--msl-multiview", ON(MSL_MULTIVIEW), .group = MSL, .weight = 4},
    {"--msl-multiview-no-layered-rendering", OFF(MSL_MULTIVIEW_LAYERED_RENDERING), .group = MSL,
     .weight = 2},
    {"--msl-view-index-from-device-index", ON(MSL_VIEW_INDEX_FROM_DEVICE_INDEX), .group = MSL,
     .weight = 2},
    {"--msl-dispatch-base", ON(MSL_DISPATCH_BASE), .group = MSL, .weight = 3},
    {"--msl-force-native-arrays", ON(MSL_FORCE_NATIVE_ARRAYS), .group = MSL, .weight = 6},
    {"--msl-disable-frag-depth-builtin", OFF(MSL_ENABLE_FRAG_DEPTH_BUILTIN), .group = MSL,
     .weight = 2},
    {"--msl-disable-frag-stencil-ref-builtin", OFF(MSL_ENABLE_FRAG_STENCIL_REF_BUILTIN),
     .group = MSL, .weight = 1},
    {"--msl-enable-frag-output-mask", ARGUMENTS(1, "(0[xX])?[0-9A-Fa-f]{1,8}"),
     .code = SPVC_COMPILER_OPTION_MSL_ENABLE_FRAG_OUTPUT_MASK, .samples = "0|2", .group = MSL,
     .weight = 2},
    {"--msl-no-clip-distance-user-varying", OFF(MSL_ENABLE_CLIP_DISTANCE_USER_VARYING),
     .group = MSL, .weight = 1},
    {"--msl-raw-buffer-tese-input", ON(MSL_RAW_BUFFER_TESE_INPUT), .group = MSL, .weight = 4},
    {"--msl-multi-patch-workgroup", ON(MSL_MULTI_PATCH_WORKGROUP), .group = MSL, .weight = 5},
    {"--msl-vertex-for-tessellation", ON(MSL_VERTEX_FOR_TESSELLATION), .group = MSL, .weight = 4},
    {"--msl-r32ui-linear-texture-align", SETS_NUMBER(MSL_R32UI_LINEAR_TEXTURE_ALIGNMENT),
     .samples = "16", .group = MSL, .weight = 1},
    {"--msl-r32ui-linear-texture-align-constant-id", SETS_NUMBER(MSL_R32UI_ALIGNMENT_CONSTANT_ID),
     .samples = "100", .group = MSL, .weight = 1},
    {"--msl-emulate-subgroups", ON(MSL_EMULATE_SUBGROUPS), .group = MSL, .weight = 3},
    {"--msl-fixed-subgroup-size", SETS_NUMBER(MSL_FIXED_SUBGROUP_SIZE), .samples = "16|32|64",
     .group = MSL, .weight = 2},
    {"--msl-force-sample-rate-shading", ON(MSL_FORCE_SAMPLE_RATE_SHADING), .group = MSL,
     .weight = 3},
    {"--msl-no-manual-helper-invocation-updates", OFF(MSL_MANUAL_HELPER_INVOCATION_UPDATES),
     .group = MSL, .weight = 2},
    {"--msl-check-discarded-frag-stores", ON(MSL_CHECK_DISCARDED_FRAG_STORES), .group = MSL,
     .weight = 4},
    {"--msl-combined-sampler-suffix", ARGUMENTS(1, NAME)},
    // These describe the neighbouring stage, so a drawn one would contradict the module.
    {"--msl-shader-input", ARGUMENTS(3, MSL_VARIABLE), .repeats = true},
    {"--msl-shader-output", ARGUMENTS(3, MSL_VARIABLE), .repeats = true},
    {"--msl-add-shader-input", ARGUMENTS(4, MSL_VARIABLE MSL_RATE), .repeats = true},
    {"--msl-add-shader-output", ARGUMENTS(4, MSL_VARIABLE MSL_RATE), .repeats = true},
};

static const OmittedOptions OMITTED[] = {
    {"--help|--revision", RUNS_NOTHING},
    {"--dump-resources", ONLY_PRINTS},
    {"--iterations", "it only repeats the work"},
    {"--msl-argument-buffers-tier",
     "the help misspells --msl-argument-buffer-tier, and the stock program refuses it too"},
    {"--pls-*|--remap*|--glsl-*-framebuffer-fetch*|--hlsl-basevertex-baseinstance-binding|"
     "--msl-additional-fixed-sample-mask|--cpp-interface-name|"
     "--force-recompile-max-debug-iterations",
     "the C API cannot set it"},
};

void cross_read_flags(const char *text, FlagList *flags) {
    Settings settings;
    settings.environment[0] = '\0';
    TEXT_COPY(settings.flags, text);
    flags_read(&CROSS_OPTIONS, &settings, flags);
}

spvc_backend cross_backend(const FlagList *flags) {
    return flags_find(flags, "--reflect") ? SPVC_BACKEND_JSON
           : flags_find(flags, "--cpp")   ? SPVC_BACKEND_CPP
           : flags_find(flags, "--msl")   ? SPVC_BACKEND_MSL
           : flags_find(flags, "--hlsl")  ? SPVC_BACKEND_HLSL
                                          : SPVC_BACKEND_GLSL;
}

// How fuzzing starts afresh. Most modules need a newer version than the language's default.
typedef struct {
    spvc_backend backend;
    unsigned weight;
    unsigned group;
    struct {
        const char *name;
        unsigned percent;
    } usual[2];
} OutputLanguage;

static const OutputLanguage LANGUAGES[] = {
    {SPVC_BACKEND_GLSL, 32, GLSL, {{"--vulkan-semantics", 60}, {"--version", 55}}},
    {SPVC_BACKEND_HLSL, 27, HLSL, {{"--hlsl", 100}, {"--shader-model", 92}}},
    {SPVC_BACKEND_MSL, 36, MSL, {{"--msl", 100}, {"--msl-version", 88}}},
    {SPVC_BACKEND_JSON, 5, 0, {{"--reflect", 100}}},
    {SPVC_BACKEND_CPP, 0, 0, {{"--cpp", 100}}}, // upstream has deprecated it
};

static void draw_language(const Variation *variation) {
    enum { FEW_FLAGS = 4, MANY_FLAGS = 20 };
    Random *random = variation->random;
    const OutputLanguage *language = LANGUAGES;
    for (size_t point = random_below(random, 100); point >= language->weight; language++)
        point -= language->weight;
    variation->settings->flags[0] = 0;
    for (size_t i = 0; i < COUNT_OF(language->usual) && language->usual[i].name; i++)
        if (random_percent(random, language->usual[i].percent))
            options_set_drawn(variation, option_named(variation->table, language->usual[i].name));
    // Much code waits for two or three flags together, and trimming drops those that did nothing.
    size_t most = random_one_in(random, 2) ? MANY_FLAGS : FEW_FLAGS;
    for (size_t count = random_below(random, most + 1); language->group && count--;)
        options_set_drawn(variation, options_draw(variation, language->group));
}

// The two dialects of GLSL number their versions apart.
static void match_dialect_to_version(const Variation *variation) {
    FlagList flags;
    flags_read(variation->table, variation->settings, &flags);
    const Flag *version = flags_find(&flags, "--version");
    const ToolOption *es = option_named(variation->table, "--es");
    unsigned number = version ? flag_number(version) : 0;
    options_remove(variation, es);
    if (number == 100 || (number >= 300 && number <= 320)) {
        options_remove(variation, option_named(variation->table, "--no-es"));
        options_set(variation, es, NULL);
    }
}

static void vary(const Variation *variation) {
    FlagList flags;
    flags_read(variation->table, variation->settings, &flags);
    const OutputLanguage *language = LANGUAGES;
    while (language->backend != cross_backend(&flags))
        language++;
    unsigned roll = random_below(variation->random, 100);
    if (language->group && roll < 20)
        options_vary_one(variation, language->group);
    else if (language->group && roll < 45)
        for (unsigned count = 1 + random_below(variation->random, 6); count > 0; count--)
            options_set_drawn(variation, options_draw(variation, language->group));
    else
        draw_language(variation);
    match_dialect_to_version(variation);
}

const OptionTable CROSS_OPTIONS = {
    .programs = {{.name = "spirv-cross"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .vary = vary,
};

// The input goes first, since --reflect would take it for the name of a format.
bool cross_stock_command(const Build *build, const Settings *settings, const char *input,
                         const char *output, TextList *command) {
    bool installed = command_start(command, build, "spirv-cross", "");
    text_list_add(command, input);
    flags_spell(&CROSS_OPTIONS, settings, command);
    text_list_add(command, "--output");
    text_list_add(command, output);
    return installed;
}
