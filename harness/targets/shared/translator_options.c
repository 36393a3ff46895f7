// The options of llvm-spirv, which is the stock program of both directions.
#include "base/memory.h"
#include "base/text.h"
#include "harness/options/vary.h"
#include "harness/targets/shared/llvm_options.h"
#include "harness/targets/shared/translator.h"

#define MAX_VERSION "--spirv-max-version"
#define DEBUG_INFO "--spirv-debug-info-version"
#define ARGUMENT_TYPE_STRINGS "--preserve-ocl-kernel-arg-type-metadata-through-string"
#define AUXILIARY_DATA "--spirv-preserve-auxdata"
#define CODE_SECTION "--spirv-emit-function-ptr-addr-space"
#define SPECIALIZE_VARIANTS "--fnvar-spec-enable"
#define NEWEST "23"
#define NUMBERS .kind = VALUE_LIST, .pattern = "[0-9]{1,9}"

enum {
    FOR_BOTH = FOR_WRITER | FOR_READER,
    // Fewer than those that count: all that the reader does with a limit is to refuse.
    DRAWN_BY_WRITER = 1 << 3,
    DRAWN_BY_READER = 1 << 4,
    WRITER = FOR_WRITER | DRAWN_BY_WRITER,
    READER = FOR_READER | DRAWN_BY_READER,
};

static const ToolOption OPTIONS[] = {
    OUTPUT_OPTION("-o"),
    {EXTENSIONS_OPTION, .kind = VALUE_LIST, .pattern = "[+-](all|SPV_[A-Za-z0-9_]+)",
     .samples = ALL_EXTENSIONS, .group = FOR_BOTH, .code = TRANSLATOR_EXTENSIONS},
    {NO_EXTENSIONS_OPTION, .role = OPTION_IS_OWN, .group = FOR_WRITER,
     .code = TRANSLATOR_NO_EXTENSIONS},
    {MAX_VERSION, .kind = VALUE_CHOICE, .choices = "1.0|1.1|1.2|1.3|1.4|1.5|1.6",
     .samples = "1.0|1.1|1.2|1.3|1.4", .weight = 8, .group = WRITER | FOR_READER,
     .code = TRANSLATOR_MAX_VERSION},
    {"--spirv-mem2reg", LLVM_BOOLEAN, .weight = 3, .group = WRITER, .code = TRANSLATOR_MEM2REG},
    {"--spirv-fp-contract", .kind = VALUE_CHOICE, .choices = "on|off|fast", .samples = "off|fast",
     .weight = 2, .group = WRITER, .code = TRANSLATOR_FP_CONTRACT},
    {"--spirv-allow-unknown-intrinsics", LLVM_INTRINSIC_PREFIXES, .samples = "llvm.|llvm.genx.",
     .weight = 4, .group = WRITER, .code = TRANSLATOR_UNKNOWN_INTRINSICS},
    // No validator knows the legacy debug information or the extra expressions: never drawn.
    {DEBUG_INFO, .kind = VALUE_CHOICE,
     .choices = "legacy|ocl-100|nonsemantic-shader-100|nonsemantic-shader-200", .group = FOR_WRITER,
     .code = TRANSLATOR_DEBUG_INFO},
    {"--spirv-allow-extra-diexpressions", LLVM_BOOLEAN, .group = FOR_BOTH,
     .code = TRANSLATOR_EXTRA_EXPRESSIONS},
    {"--spirv-replace-fmuladd-with-ocl-mad", LLVM_BOOLEAN, .samples = "false", .weight = 1,
     .group = WRITER, .code = TRANSLATOR_FMULADD_AS_MAD},
    {ARGUMENT_TYPE_STRINGS, LLVM_BOOLEAN, .weight = 2, .group = WRITER | READER,
     .code = TRANSLATOR_ARGUMENT_TYPE_STRINGS},
    {"--spirv-target-env", .kind = VALUE_CHOICE, .choices = "CL1.2|CL2.0|SPV-IR",
     .samples = "CL2.0|SPV-IR", .weight = 12, .group = READER,
     .code = TRANSLATOR_TARGET_ENVIRONMENT},
    {"--spirv-gen-kernel-arg-name-md", LLVM_BOOLEAN, .weight = 2, .group = READER,
     .code = TRANSLATOR_ARGUMENT_NAMES},
    {"--spec-const", .kind = VALUE_LIST, .separator = ' ',
     .pattern = "[0-9]{1,9}:(i(1|8|16|32|64):[0-9]{1,20}|f(16|32|64):0x[0-9A-Fa-f]{1,16}|"
                "f(32|64):-?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]{1,2})?)",
     .samples = "0:i32:0|1:i32:7|1:i1:1|2:f32:0.5", .weight = 1, .group = READER,
     .code = TRANSLATOR_SPEC_CONSTANTS, .changes = &SPECIALIZES},

    {OPAQUE_POINTERS_OPTION, LLVM_BOOLEAN, .until = "15", .group = IS_GLOBAL},
    // Unfinished in that release, so it is never drawn.
    {EMIT_OPAQUE_POINTERS_OPTION, LLVM_BOOLEAN, .is_unlisted = true, .since = "15", .until = "15"},
    // Each of these three turns off a step that valid output depends on.
    {"--spirv-erase-cl-md", LLVM_BOOLEAN, .group = IS_GLOBAL},
    {"--spirv-lower-const-expr", LLVM_BOOLEAN, .group = IS_GLOBAL},
    {"--spirv-expand-step", LLVM_BOOLEAN, .group = IS_GLOBAL},
    {"--spirv-verify-regularize-passes", LLVM_BOOLEAN, .group = IS_GLOBAL},

    {"--spirv-ext-inst", .kind = VALUE_CHOICE, .choices = "none|OpenCL.std", .since = NEWEST,
     .weight = 2, .group = WRITER | FOR_READER, .code = TRANSLATOR_INSTRUCTION_SET},
    {AUXILIARY_DATA, LLVM_BOOLEAN, .since = NEWEST, .weight = 4, .group = WRITER | READER,
     .code = TRANSLATOR_AUXILIARY_DATA},
    {CODE_SECTION, LLVM_BOOLEAN, .since = NEWEST, .weight = 1, .group = WRITER | READER,
     .code = TRANSLATOR_CODE_SECTION},
    {"--spirv-builtin-format", .kind = VALUE_CHOICE, .choices = "function|global",
     .samples = "global", .since = NEWEST, .weight = 3, .group = READER,
     .code = TRANSLATOR_BUILTIN_FORMAT},
    {"--spirv-addrspace-map", .kind = VALUE_TEXT, .pattern = "[0-9]:[0-9]{1,7}(,[0-9]:[0-9]{1,7})*",
     .samples = "0:4,4:0", .since = NEWEST, .weight = 1, .group = READER,
     .code = TRANSLATOR_ADDRESS_SPACE_MAP},
    {"--spirv-function-program-addrspace", .kind = VALUE_NUMBER, .samples = "4", .since = NEWEST,
     .weight = 1, .group = READER, .code = TRANSLATOR_FUNCTION_ADDRESS_SPACE},
    {SPECIALIZE_VARIANTS, LLVM_BOOLEAN, .since = NEWEST, .weight = 1, .group = READER | FOR_WRITER,
     .code = TRANSLATOR_SPECIALIZE_VARIANTS, .changes = &SPECIALIZES},
    {"--fnvar-category", .kind = VALUE_NUMBER, .since = NEWEST, .group = FOR_BOTH,
     .code = TRANSLATOR_VARIANT_CATEGORY},
    {"--fnvar-family", .kind = VALUE_NUMBER, .since = NEWEST, .group = FOR_BOTH,
     .code = TRANSLATOR_VARIANT_FAMILY},
    {"--fnvar-arch", .kind = VALUE_NUMBER, .since = NEWEST, .group = FOR_BOTH,
     .code = TRANSLATOR_VARIANT_ARCHITECTURE},
    {"--fnvar-target", .kind = VALUE_NUMBER, .since = NEWEST, .group = FOR_BOTH,
     .code = TRANSLATOR_VARIANT_TARGET},
    {"--fnvar-features", NUMBERS, .since = NEWEST, .group = FOR_BOTH,
     .code = TRANSLATOR_VARIANT_FEATURES},
    {"--fnvar-capabilities", NUMBERS, .since = NEWEST, .group = FOR_BOTH,
     .code = TRANSLATOR_VARIANT_CAPABILITIES},

    {"-r", .role = OPTION_IS_IMPLIED}, // last, since the writer's table ends before it
};

static const OmittedOptions OMITTED[] = {
    {LLVM_INFORMATION_OPTIONS, RUNS_NOTHING},
    {"-r", "that is the target spirv-to-llvm"},
    {"-s|--spec-const-info|--spirv-print-report|--to-text|--to-binary",
     "it runs something other than a translation"},
    {"--spirv-text|--spirv-tools-dis", "the targets read and write binary SPIR-V"},
    {"--spirv-use-llvm-backend-target", "that is the target llc"},
    {"--spirv-debug", ONLY_PRINTS},
    {"--fnvar-spv-out", NAMES_A_FILE},
    {"*", NOT_ABOUT_SPIRV},
};

// Those that change how ordinary IR is translated.
static const char *const EXTENSIONS[] = {
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_arbitrary_precision_integers",
    "SPV_INTEL_arithmetic_fence",
    "SPV_INTEL_float_controls2",
    "SPV_INTEL_fp_fast_math_mode",
    "SPV_INTEL_fpga_memory_attributes",
    "SPV_INTEL_function_pointers",
    "SPV_INTEL_inline_assembly",
    "SPV_INTEL_memory_access_aliasing",
    "SPV_INTEL_optnone",
    "SPV_INTEL_unstructured_loop_controls",
    "SPV_INTEL_usm_storage_classes",
    "SPV_INTEL_variable_length_array",
    "SPV_INTEL_vector_compute",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_expect_assume",
    "SPV_KHR_float_controls",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
};
static const char *const NEWEST_EXTENSIONS[] = {
    "SPV_EXT_long_vector", "SPV_INTEL_masked_gather_scatter", "SPV_KHR_float_controls2",
    "SPV_KHR_fma",         "SPV_KHR_poison_freeze",           "SPV_KHR_untyped_pointers",
};

static const ToolOption *row(const char *name) {
    return option_named(&WRITER_OPTIONS, name);
}

static bool has_newest_values(const Variation *variation) {
    return option_is_in_build(&(ToolOption){.since = NEWEST}, variation->version);
}

// None, all but a few, or a few.
static void draw_extensions(const Variation *variation) {
    Random *random = variation->random;
    options_remove(variation, row(EXTENSIONS_OPTION));
    options_remove(variation, row(NO_EXTENSIONS_OPTION));
    if (random_one_in(random, 3)) {
        options_set(variation, row(NO_EXTENSIONS_OPTION), NULL);
        return;
    }
    bool starts_with_all = random_one_in(random, 2);
    Buffer list = {0};
    buffer_append_text(&list, starts_with_all ? ALL_EXTENSIONS : "");
    for (size_t count = 1 + random_below(random, 4); count > 0; count--)
        buffer_printf(&list, "%s%c%s", list.size ? "," : "", starts_with_all ? '-' : '+',
                      has_newest_values(variation) && random_one_in(random, 2)
                          ? RANDOM_ITEM(random, NEWEST_EXTENSIONS)
                          : RANDOM_ITEM(random, EXTENSIONS));
    options_set(variation, row(EXTENSIONS_OPTION), buffer_text(&list));
    buffer_free(&list);
}

// An option that does nothing unless the input holds some text.
typedef struct {
    const char *text;
    const char *option;
    const char *value; // NULL for a switch
} Occasion;

static const Occasion WRITER_OCCASIONS[] = {
    {"!DICompileUnit", DEBUG_INFO, "nonsemantic-shader-100"},
    {"!DICompileUnit", DEBUG_INFO, "nonsemantic-shader-200"},
    {"!kernel_arg_type", ARGUMENT_TYPE_STRINGS, NULL},
    {"attributes #", AUXILIARY_DATA, NULL},
    // With every extension, all pointers are untyped.
    {"ptr ", EXTENSIONS_OPTION, ALL_EXTENSIONS ",-SPV_KHR_untyped_pointers"},
};
static const Occasion READER_OCCASIONS[] = {
    {"kernel_arg_type.", ARGUMENT_TYPE_STRINGS, NULL},
    {"NonSemantic.AuxData", AUXILIARY_DATA, NULL},
    {"SPV_INTEL_function_pointers", CODE_SECTION, NULL},
    {"SPV_INTEL_function_variants", SPECIALIZE_VARIANTS, NULL},
};

// Half of the time, if the input gives an occasion. Older releases lack most of these options.
static bool take_occasion(const Variation *variation, const Occasion *occasions, size_t count) {
    if (!has_newest_values(variation) || random_one_in(variation->random, 2))
        return false;
    const Occasion *taken = NULL;
    size_t seen = 0;
    for (const Occasion *each = occasions; each < occasions + count; each++)
        if (bytes_hold(variation->input, each->text) && random_one_in(variation->random, ++seen))
            taken = each;
    if (!taken)
        return false;
    if (text_equal(taken->option, EXTENSIONS_OPTION))
        options_remove(variation, row(NO_EXTENSIONS_OPTION));
    options_set(variation, row(taken->option), taken->value);
    return true;
}

static void vary_writer(const Variation *variation) {
    Random *random = variation->random;
    if (take_occasion(variation, WRITER_OCCASIONS, COUNT_OF(WRITER_OCCASIONS)))
        return;
    if (random_percent(random, 40))
        draw_extensions(variation);
    else if (has_newest_values(variation) && random_one_in(random, 24))
        options_set(variation, row(MAX_VERSION), "1.5");
    else
        options_vary_one(variation, DRAWN_BY_WRITER);
}

static void vary_reader(const Variation *variation) {
    if (!take_occasion(variation, READER_OCCASIONS, COUNT_OF(READER_OCCASIONS)))
        options_vary_one(variation, DRAWN_BY_READER);
}

static bool names_extensions(const Settings *settings) {
    FlagList flags;
    flags_read(&WRITER_OPTIONS, settings, &flags);
    return flags_find(&flags, EXTENSIONS_OPTION) || flags_find(&flags, NO_EXTENSIONS_OPTION);
}

static void add_writer_defaults(const StockProgram *program, const Build *build,
                                Settings *settings) {
    (void)program, (void)build;
    if (!names_extensions(settings))
        settings_add_flag(settings, NO_EXTENSIONS_OPTION);
}

void translator_spell(const OptionTable *table, const Settings *settings, TextList *command) {
    if (!names_extensions(settings))
        text_list_add(command, EXTENSIONS_OPTION "=" ALL_EXTENSIONS);
    flags_spell(table, settings, command);
}

const OptionTable WRITER_OPTIONS = {
    .programs = {{.name = "llvm-spirv"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS) - 1,
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .any_dashes = true,
    .vary = vary_writer,
    .add_stock_defaults = add_writer_defaults,
};

const OptionTable READER_OPTIONS = {
    .programs = {{"llvm-spirv", .selector = "-r"}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .any_dashes = true,
    .vary = vary_reader,
};
