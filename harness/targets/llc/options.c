// Without flags an input means -filetype=obj, -O0 and an OpenCL triple. A command line without
// them means what it does to llc: assembly, -O2 and the module's own triple.
#include "base/memory.h"
#include "harness/options/vary.h"
#include "harness/targets/llc/llc.h"
#include "harness/targets/shared/llvm_options.h"

#include <string.h>

#define TRIPLE "-mtriple"
#define MODULE_TRIPLE "--module-triple"
#define ARCHITECTURE "-march"
#define FILE_TYPE "-filetype"
#define EXTENSIONS "--spirv-ext"
#define ORDINARY_TRIPLE "spirv64-unknown-unknown"
#define DENORMAL_MODES .kind = VALUE_CHOICE, .choices = "ieee|preserve-sign|positive-zero|dynamic"

enum {
    IS_LEVEL = 1 << 0,  // `code` is the level, unless the flag has a value
    IS_GLOBAL = 1 << 1, // a library defines it, and LLVM's parser sets it
};

static const ToolOption OPTIONS[] = {
    OUTPUT_OPTION("-o"),
    {TRIPLE, .kind = VALUE_TEXT, .pattern = "spirv[-a-z0-9._]{0,80}", .samples = ORDINARY_TRIPLE},
    {MODULE_TRIPLE, .role = OPTION_IS_OWN},
    {ARCHITECTURE, .kind = VALUE_CHOICE, .choices = "spirv|spirv32|spirv64", .group = IS_GLOBAL},
    {FILE_TYPE, .kind = VALUE_CHOICE, .choices = "obj|asm|null", .samples = "obj|asm"},
    {"-O0", .is_unlisted = true, .weight = 1, .group = IS_LEVEL, .code = 0},
    {"-O1", .is_unlisted = true, .weight = 1, .group = IS_LEVEL, .code = 1},
    {"-O2", .is_unlisted = true, .weight = 1, .group = IS_LEVEL, .code = 2},
    {"-O3", .is_unlisted = true, .weight = 1, .group = IS_LEVEL, .code = 3},
    {"-O", .kind = VALUE_NUMBER, .most = 3, .group = IS_LEVEL},

    {EXTENSIONS, .kind = VALUE_LIST, .pattern = "all|khr|KHR|[+-]SPV_[A-Za-z0-9_]+",
     .samples = "all|khr|+SPV_ALTERA_arbitrary_precision_integers|+SPV_EXT_arithmetic_fence|"
                "+SPV_EXT_optnone|+SPV_EXT_shader_atomic_float_add|"
                "+SPV_EXT_shader_atomic_float_min_max|+SPV_INTEL_function_pointers|"
                "+SPV_INTEL_inline_assembly|+SPV_INTEL_int4|+SPV_INTEL_memory_access_aliasing|"
                "+SPV_INTEL_usm_storage_classes|+SPV_INTEL_variable_length_array|+SPV_KHR_bfloat16|"
                "+SPV_KHR_bit_instructions|+SPV_KHR_expect_assume|+SPV_KHR_float_controls2|"
                "+SPV_KHR_integer_dot_product|+SPV_KHR_linkonce_odr|+SPV_KHR_non_semantic_info|"
                "+SPV_KHR_no_integer_wrap_decoration",
     .wildcard = "all", .weight = 12, .group = IS_GLOBAL},
    {"--spirv-emit-op-names", LLVM_BOOLEAN, .weight = 1, .group = IS_GLOBAL},
    {"--spv-emit-nonsemantic-debug-info", LLVM_BOOLEAN, .weight = 2, .group = IS_GLOBAL},
    // A prefix that ordinary IR has would take the backend's own intrinsics too: never drawn.
    {"--spv-allow-unknown-intrinsics", LLVM_INTRINSIC_PREFIXES, .group = IS_GLOBAL},
    {"--translator-compatibility-mode", LLVM_BOOLEAN, .weight = 1, .group = IS_GLOBAL},
    {"--verify-machineinstrs", LLVM_BOOLEAN, .is_unlisted = true, .weight = 2, .group = IS_GLOBAL},
    // The backend reads it once in a process, so it is never drawn.
    {"--avoid-spirv-capabilities", .kind = VALUE_CHOICE, .choices = "Shader", .is_unlisted = true,
     .group = IS_GLOBAL},

    {"--fp-contract", .kind = VALUE_CHOICE, .choices = "fast|on|off", .weight = 1,
     .group = IS_GLOBAL},
    {"--denormal-fp-math", DENORMAL_MODES, .group = IS_GLOBAL},
    {"--denormal-fp-math-f32", DENORMAL_MODES, .group = IS_GLOBAL},
    {"--enable-no-infs-fp-math", LLVM_BOOLEAN, .group = IS_GLOBAL},
    {"--enable-no-nans-fp-math", LLVM_BOOLEAN, .group = IS_GLOBAL},
    {"--enable-no-signed-zeros-fp-math", LLVM_BOOLEAN, .group = IS_GLOBAL},
    {"--global-isel", .role = OPTION_IS_IMPLIED, .is_unlisted = true},
};

static const OmittedOptions OMITTED[] = {
    {LLVM_INFORMATION_OPTIONS, RUNS_NOTHING},
    {"--spv-dump-deps|--print-*|--debug|--debug-only|--asm-verbose|--time-*", ONLY_PRINTS},
    {"--load*|-I|--*-file|--*-output", NAMES_A_FILE},
    {"--run-pass|--passes|--start-*|--stop-*|-x", "it runs a part of the pipeline, on machine IR"},
    {"--mcpu|--mattr", "SPIR-V has no processors or features to choose from"},
    {"*", NOT_ABOUT_SPIRV},
};

static const char *const KERNEL_TRIPLES[] = {
    ORDINARY_TRIPLE,
    "spirv32-unknown-unknown",
    "spirv64-unknown-opencl",
    "spirv64v1.0-unknown-unknown",
    "spirv64v1.2-unknown-unknown",
    "spirv64v1.5-unknown-unknown",
    "spirv64v1.6-unknown-unknown",
    "spirv32v1.3-unknown-unknown",
    "spirv64-intel-unknown",
};
static const char *const COMPUTE_TRIPLES[] = {
    "spirv-unknown-vulkan1.3-compute",
    "spirv1.5-unknown-vulkan1.2-compute",
    "spirv1.6-unknown-vulkan1.3-compute",
};

// "" for the module's own.
static const char *triple_of(const FlagList *flags) {
    const Flag *triple = flags_find(flags, TRIPLE);
    return triple ? triple->value : flags_find(flags, MODULE_TRIPLE) ? "" : ORDINARY_TRIPLE;
}

static const Flag *last_level(const FlagList *flags) {
    for (size_t i = flags->count; i-- > 0;)
        if (flags->items[i].option->group & IS_LEVEL)
            return &flags->items[i];
    return NULL;
}

LlcOptions llc_read_options(const Settings *settings, TextList *arguments) {
    FlagList flags;
    flags_read(&LLC_OPTIONS, settings, &flags);
    LlcOptions options = {0};
    TEXT_COPY(options.triple, triple_of(&flags));
    const Flag *level = last_level(&flags), *type = flags_find(&flags, FILE_TYPE);
    if (level)
        options.level = level->value ? flag_number(level) : (unsigned)level->option->code;
    if (type && !text_equal(type->value, "obj"))
        options.file_type = text_equal(type->value, "asm") ? LLC_ASSEMBLY : LLC_NO_OUTPUT;
    text_list_add(arguments, "llc");
    for (size_t i = 0; i < flags.count; i++)
        if (flags.items[i].option->group & IS_GLOBAL)
            flag_spell(&flags.items[i], arguments);
    options.arguments = (const char *const *)arguments->items;
    options.argument_count = (int)arguments->count;
    return options;
}

// -march replaces the start of the triple.
static Path effective_triple(const Settings *settings) {
    FlagList flags;
    flags_read(&LLC_OPTIONS, settings, &flags);
    const Flag *architecture = flags_find(&flags, ARCHITECTURE);
    const char *triple = triple_of(&flags);
    return architecture ? path_format("%s%s", architecture->value, strchrnul(triple, '-'))
                        : path_format("%s", triple);
}

TripleKind llc_triple_kind(const Settings *settings) {
    return triple_kind(effective_triple(settings).text);
}

// The system, the shader's stage and AMD's address spaces also decide what IR may ask for.
static bool keeps_kind_of_triple(const Settings *before, const Settings *after) {
    static const char *const marks[] = {"-vulkan", "-compute", "-amd"};
    Path old = effective_triple(before), new = effective_triple(after);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (!strstr(old.text, marks[i]) != !strstr(new.text, marks[i]))
            return false;
    return triple_kind(old.text).flavour == triple_kind(new.text).flavour;
}

static void draw_level(const Variation *variation) {
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (OPTIONS[i].group & IS_LEVEL)
            options_remove(variation, &OPTIONS[i]);
    options_set_drawn(variation, options_draw(variation, IS_LEVEL));
}

static void vary(const Variation *variation) {
    Random *random = variation->random;
    bool is_kernel = llc_triple_kind(variation->settings).flavour == FLAVOUR_KERNEL;
    size_t point = random_below(random, 100);
    if (point < 25)
        draw_level(variation);
    else if (point < 45)
        options_set(variation, option_named(variation->table, TRIPLE),
                    is_kernel ? RANDOM_ITEM(random, KERNEL_TRIPLES)
                              : RANDOM_ITEM(random, COMPUTE_TRIPLES));
    else if (point < 60)
        options_set(variation, option_named(variation->table, EXTENSIONS), "all");
    else if (point < 65)
        options_set_drawn(variation, option_named(variation->table, FILE_TYPE));
    else
        options_vary_one(variation, IS_GLOBAL);
}

static void add_stock_defaults(const StockProgram *program, const Build *build,
                               Settings *settings) {
    (void)program, (void)build;
    FlagList flags;
    flags_read(&LLC_OPTIONS, settings, &flags);
    if (!flags_find(&flags, TRIPLE))
        settings_add_flag(settings, MODULE_TRIPLE);
    if (!last_level(&flags))
        settings_add_flag(settings, "-O2");
    if (!flags_find(&flags, FILE_TYPE))
        settings_add_flag(settings, FILE_TYPE "=asm");
}

const OptionTable LLC_OPTIONS = {
    .programs = {{.name = "llc"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .any_dashes = true,
    .vary = vary,
    .allows_change = keeps_kind_of_triple,
    .add_stock_defaults = add_stock_defaults,
};

bool llc_stock_command(const Build *build, const Settings *settings, const char *input,
                       const char *output, TextList *command) {
    FlagList flags;
    flags_read(&LLC_OPTIONS, settings, &flags);
    bool installed =
        command_start(command, build, "llc", flags_find(&flags, FILE_TYPE) ? "" : FILE_TYPE "=obj");
    if (!flags_find(&flags, TRIPLE) && !flags_find(&flags, MODULE_TRIPLE))
        text_list_add(command, TRIPLE "=" ORDINARY_TRIPLE);
    if (!last_level(&flags))
        text_list_add(command, "-O0");
    flags_spell(&LLC_OPTIONS, settings, command);
    command_add_files(command, input, output);
    return installed;
}
