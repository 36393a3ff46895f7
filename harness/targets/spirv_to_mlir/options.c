#include "base/memory.h"
#include "harness/options/vary.h"
#include "harness/targets/shared/llvm_options.h"
#include "harness/targets/spirv_to_mlir/spirv_to_mlir.h"

#define DESERIALIZE "--" MLIR_STAGE_DESERIALIZE
#define STRUCTURIZE "--spirv-structurize-control-flow"

static const ToolOption OPTIONS[] = {
    OUTPUT_OPTION("-o"),
    {DESERIALIZE, .role = OPTION_IS_IMPLIED},
    {"--no-implicit-module", .role = OPTION_IS_IMPLIED},
    {"--mlir-disable-threading", .role = OPTION_IS_IMPLIED},
    {STRUCTURIZE, LLVM_BOOLEAN, .samples = "false", .weight = 1},
};

static const OmittedOptions OMITTED[] = {
    MLIR_OMITTED_OPTIONS,
    {"--mlir-to-llvmir|--serialize-spirv|--test-spirv-*", "that reads MLIR: see mlir-to-llvm"},
    {"*", NOT_ABOUT_SPIRV},
};

// The one option skips the serializer, so few inputs get it.
static void vary(const Variation *variation) {
    enum { UNSTRUCTURED_ODDS = 10 };
    variation->settings->flags[0] = 0;
    if (random_one_in(variation->random, UNSTRUCTURED_ODDS))
        options_vary_one(variation, 0);
}

const OptionTable DESERIALIZER_OPTIONS = {
    .programs = {{"mlir-translate", .selector = DESERIALIZE}},
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .omitted = OMITTED,
    .omitted_count = COUNT_OF(OMITTED),
    .any_dashes = true,
    .vary = vary,
};

bool spirv_to_mlir_structurizes(const Settings *settings) {
    FlagList flags;
    flags_read(&DESERIALIZER_OPTIONS, settings, &flags);
    const Flag *flag = flags_find(&flags, STRUCTURIZE);
    return !flag || llvm_flag_is_on(flag);
}

bool spirv_to_mlir_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                              const char *input, const char *output, CommandPair *pair) {
    static const char text[] = "deserialized.mlir";
    bool installed = command_start(&pair->first, build, "mlir-translate", DESERIALIZE);
    flags_spell(&DESERIALIZER_OPTIONS, settings, &pair->first);
    command_add_files(&pair->first, input, text);
    bool is_accepted = outcome->verdict == VERDICT_ACCEPTED;
    if (text_equal(outcome->stage, MLIR_STAGE_DESERIALIZE) ||
        (is_accepted && !spirv_to_mlir_structurizes(settings)))
        return installed;
    if (text_equal(outcome->stage, MLIR_STAGE_CONVERT) && !is_accepted) {
        installed &= command_start(&pair->second, build, "mlir-opt", MLIR_CONVERT_FLAG);
        output = "converted.mlir";
    } else {
        command_start(&pair->second, build, "mlir-translate",
                      "--no-implicit-module --" MLIR_STAGE_SERIALIZE);
    }
    command_add_files(&pair->second, text, output);
    return installed;
}
