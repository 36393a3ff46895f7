#include "base/memory.h"
#include "harness/options/vary.h"
#include "harness/targets/mlir_to_llvm/mlir_to_llvm.h"
#include "harness/targets/shared/llvm_options.h"

#define TRANSLATE "--" MLIR_STAGE_TRANSLATE
#define SERIALIZE "--" MLIR_STAGE_SERIALIZE
#define ROUND_TRIP "--test-spirv-roundtrip"
#define NO_PASSES "--no-passes"

// What a row is drawn for.
enum { ON_SPIRV = 1 << 0, TO_SPIRV = 1 << 1, LAST_ON_SPIRV = 1 << 2, BEFORE_CONVERSION = 1 << 3 };

// The pass itself checks its options. None of these passes has one that names a file.
#define PASS_OPTION "[-a-z0-9_]+(=[-A-Za-z0-9_.,*]+)?"
#define PASS .code = MLIR_RUN_PASSES, .repeats = true
#define PASS_WITH_OPTIONS                                                                          \
    PASS, .kind = VALUE_LIST, .separator = ' ', .pattern = PASS_OPTION, .value_is_optional = true
#define NO_EMULATION "emulate-lt-32-bit-scalar-types=false"
#define WIDE_INDEX "use-64bit-index=true"

#define PIPELINE_WORD                                                                              \
    "(builtin\\.module|func\\.func|gpu\\.module|gpu\\.func|spirv\\.module|spirv\\.func|"           \
    "convert-[a-z]+-to-spirv|convert-spirv-to-llvm|spirv-[-a-z]+|[-a-z]+-spirv-[-a-z]+|"           \
    "canonicalize|cse|inline|symbol-dce|reconcile-unrealized-casts)"                               \
    "( ?[{]( ?" PASS_OPTION ")*[}])?"

static const ToolOption OPTIONS[] = {
    OUTPUT_OPTION("-o"),
    {TRANSLATE, .code = MLIR_TRANSLATE},
    {SERIALIZE, .code = MLIR_SERIALIZE, .weight = 4, .group = LAST_ON_SPIRV},
    {ROUND_TRIP, .code = MLIR_ROUND_TRIP, .weight = 4, .group = LAST_ON_SPIRV},
    {NO_PASSES, .role = OPTION_IS_OWN, .code = MLIR_RUN_PASSES},
    {PASS_PIPELINE, .code = MLIR_RUN_PASSES, .kind = VALUE_TEXT,
     .pattern = "builtin\\.module[(] *(" PIPELINE_WORD "[(), ]+)*[)]?",
     .samples = "builtin.module(spirv.module(spirv-update-vce,canonicalize{top-down=false}))"},

    {MLIR_CONVERT_FLAG, PASS_WITH_OPTIONS, .samples = "client-api=OpenCL|client-api=Vulkan",
     .weight = 6, .group = LAST_ON_SPIRV},
    {"--spirv-canonicalize-gl", PASS, .weight = 2, .group = ON_SPIRV},
    {"--spirv-lower-abi-attrs", PASS, .weight = 2, .group = ON_SPIRV},
    {"--spirv-promote-to-replicated-constants", PASS, .weight = 2, .group = ON_SPIRV},
    {"--spirv-rewrite-inserts", PASS, .weight = 2, .group = ON_SPIRV},
    {"--spirv-unify-aliased-resource", PASS, .weight = 2, .group = ON_SPIRV},
    {"--spirv-update-vce", PASS, .weight = 2, .group = ON_SPIRV},
    {"--spirv-webgpu-prepare", PASS, .weight = 2, .group = ON_SPIRV},
    {"--decorate-spirv-composite-type-layout", PASS, .weight = 2, .group = ON_SPIRV},

    {"--convert-arith-to-spirv", PASS_WITH_OPTIONS, .samples = NO_EMULATION, .weight = 6,
     .group = TO_SPIRV},
    {"--convert-cf-to-spirv", PASS_WITH_OPTIONS, .samples = NO_EMULATION, .weight = 2,
     .group = TO_SPIRV},
    {"--convert-complex-to-spirv", PASS, .weight = 1, .group = TO_SPIRV},
    {"--convert-func-to-spirv", PASS_WITH_OPTIONS, .samples = NO_EMULATION, .weight = 2,
     .group = TO_SPIRV},
    {"--convert-gpu-to-spirv", PASS_WITH_OPTIONS, .samples = WIDE_INDEX, .weight = 4,
     .group = TO_SPIRV},
    {"--convert-index-to-spirv", PASS_WITH_OPTIONS, .samples = WIDE_INDEX, .weight = 2,
     .group = TO_SPIRV},
    {"--convert-math-to-spirv", PASS, .weight = 3, .group = TO_SPIRV},
    {"--convert-memref-to-spirv", PASS_WITH_OPTIONS, .samples = WIDE_INDEX "|bool-num-bits=32",
     .weight = 3, .group = TO_SPIRV},
    {"--convert-scf-to-spirv", PASS, .weight = 3, .group = TO_SPIRV},
    {"--convert-tensor-to-spirv", PASS_WITH_OPTIONS, .samples = NO_EMULATION, .weight = 1,
     .group = TO_SPIRV},
    {"--convert-ub-to-spirv", PASS, .weight = 1, .group = TO_SPIRV},
    {"--convert-vector-to-spirv", PASS, .weight = 4, .group = TO_SPIRV},
    {"--map-memref-spirv-storage-class", PASS_WITH_OPTIONS, .samples = "client-api=opencl",
     .weight = 1, .group = BEFORE_CONVERSION},
    {"--convert-gpu-to-llvm-spv", PASS_WITH_OPTIONS},
    {"--spirv-attach-target", PASS_WITH_OPTIONS},

    // The spirv dialect has its own folders and its own rules for inlining.
    {"--canonicalize", PASS_WITH_OPTIONS, .weight = 6, .group = ON_SPIRV},
    {"--inline", PASS, .weight = 2, .group = ON_SPIRV},
    {"--cse", PASS},
    {"--symbol-dce", PASS},
    {"--reconcile-unrealized-casts", PASS},

    {ALLOW_UNREGISTERED, LLVM_BOOLEAN},
    {"--no-implicit-module", .role = OPTION_IS_IMPLIED},
    {"--mlir-disable-threading", .role = OPTION_IS_IMPLIED},
    {"--verify-each", .role = OPTION_IS_IMPLIED},
};

static const OmittedOptions OMITTED[] = {
    MLIR_OMITTED_OPTIONS,
    {"--deserialize-spirv|--spirv-structurize-control-flow", "that is the target spirv-to-mlir"},
    {"--test-*spirv*|--test-vulkan-*", "it is part of the program, and not of MLIR's library"},
    {"*", "only the passes and translations that concern SPIR-V are taken"},
};

// A pass that is in the list already keeps its place, and is not added again.
static void add_drawn(const Variation *variation, unsigned group, size_t count) {
    while (count--) {
        const ToolOption *pass = options_draw(variation, group);
        FlagList flags;
        flags_read(variation->table, variation->settings, &flags);
        if (pass && !flags_find(&flags, pass->name))
            options_set_drawn(variation, pass);
    }
}

// A translation takes no passes before it.
static void draw_for_spirv(const Variation *variation) {
    // The serializer refuses a module that does not state its version.
    const ToolOption *last = bytes_hold(variation->input, "requires")
                                 ? options_draw(variation, LAST_ON_SPIRV)
                                 : option_named(variation->table, MLIR_CONVERT_FLAG);
    bool has_passes = last->code == MLIR_RUN_PASSES;
    size_t count = has_passes ? random_below(variation->random, 4) : 0;
    add_drawn(variation, ON_SPIRV, count);
    if (!count || random_one_in(variation->random, 3))
        options_set_drawn(variation, last);
}

// The passes follow the input's dialects. The llvm dialect has only its translation.
static void vary(const Variation *variation) {
    Random *random = variation->random;
    Bytes input = variation->input;
    if (bytes_hold(input, "func.func") || bytes_hold(input, "gpu.func")) {
        variation->settings->flags[0] = 0;
        if (bytes_hold(input, "memref<"))
            add_drawn(variation, BEFORE_CONVERSION, 1);
        add_drawn(variation, TO_SPIRV, 1 + random_below(random, 3));
        add_drawn(variation, ON_SPIRV, random_one_in(random, 3));
    } else if (bytes_hold(input, "spirv.")) {
        variation->settings->flags[0] = 0;
        draw_for_spirv(variation);
    }
}

static MlirAction action_of(const Settings *settings) {
    FlagList flags;
    flags_read(&MLIR_OPTIONS, settings, &flags);
    for (size_t i = flags.count; i-- > 0;)
        if (flags.items[i].option->code)
            return (MlirAction)flags.items[i].option->code;
    return MLIR_BY_DIALECT;
}

// Given no pass, mlir-opt only reads and verifies.
static void add_stock_defaults(const StockProgram *program, const Build *build,
                               Settings *settings) {
    (void)program, (void)build;
    if (action_of(settings) == MLIR_BY_DIALECT)
        settings_add_flag(settings, NO_PASSES);
}

const OptionTable MLIR_OPTIONS = {
    .programs = {{.name = "mlir-opt"},
                 {"mlir-translate", .selector = TRANSLATE "|" SERIALIZE "|" ROUND_TRIP}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .any_dashes = true,
    .keeps_a_flag = true,
    .vary = vary,
    .add_stock_defaults = add_stock_defaults,
};

// It is one command. Without a flag for it, the outcome's stage tells which.
bool mlir_to_llvm_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                             const char *input, const char *output, CommandPair *pair) {
    MlirAction action = action_of(settings);
    const char *program = action == MLIR_RUN_PASSES ? "mlir-opt" : "mlir-translate", *implied = "";
    if (action == MLIR_BY_DIALECT && text_equal(outcome->stage, MLIR_STAGE_CONVERT)) {
        program = "mlir-opt";
        implied = MLIR_CONVERT_FLAG;
    } else if (action == MLIR_BY_DIALECT) {
        implied = TRANSLATE;
    } else if (action == MLIR_SERIALIZE || action == MLIR_ROUND_TRIP) {
        implied = "--no-implicit-module";
    }
    bool installed = command_start(&pair->first, build, program, implied);
    flags_spell(&MLIR_OPTIONS, settings, &pair->first);
    command_add_files(&pair->first, input, output);
    return installed;
}
