// spirv-opt: single passes, lists of them, and the recipes.
//
// A request's extra input, if any, is a uint32_t: run only that many passes, with recipes spelled
// out. The reply's stage is then the last pass run, and its position the number of all passes.
#include "base/memory.h"
#include "harness/targets/shared/spirv_tools.h"
#include "harness/targets/shim_parts/opt_link.h"

#include <string.h>

#define ORDINARY_RECIPE "-O"
#define PRESERVE_BINDINGS "--preserve-bindings"
#define PRESERVE_SPEC_CONSTANTS "--preserve-spec-constants"

enum { PASS_LIST_MAX = 8, ARGUMENT_DIGITS_MAX = 4, FLAG_SIZE = 64 };

static const char *const recipes[] = {ORDINARY_RECIPE, "-Os", "--legalize-hlsl"};
static const char *const options[] = {PRESERVE_BINDINGS, PRESERVE_SPEC_CONSTANTS};

// Left out: passes that instrument a shader, that take names or bindings as arguments, or that
// set state which outlives a run. A trailing '=' takes a number.
static const char *const passes[] = {
    "--amd-ext-to-khr",
    "--ccp",
    "--cfg-cleanup",
    "--code-sink",
    "--combine-access-chains",
    "--compact-ids",
    "--convert-local-access-chains",
    "--convert-relaxed-to-half",
    "--copy-propagate-arrays",
    "--descriptor-scalar-replacement",
    "--eliminate-dead-branches",
    "--eliminate-dead-code-aggressive",
    "--eliminate-dead-const",
    "--eliminate-dead-functions",
    "--eliminate-dead-input-components",
    "--eliminate-dead-inserts",
    "--eliminate-dead-members",
    "--eliminate-dead-variables",
    "--eliminate-local-single-block",
    "--eliminate-local-single-store",
    "--fix-func-call-param",
    "--fix-storage-class",
    "--flatten-decorations",
    "--fold-spec-const-op-composite",
    "--freeze-spec-const",
    "--graphics-robust-access",
    "--if-conversion",
    "--inline-entry-points-exhaustive",
    "--inline-entry-points-opaque",
    "--interpolate-fixup",
    "--local-redundancy-elimination",
    "--loop-fission=",
    "--loop-fusion=",
    "--loop-invariant-code-motion",
    "--loop-peeling",
    "--loop-unroll",
    "--loop-unroll-partial=",
    "--loop-unswitch",
    "--merge-blocks",
    "--merge-return",
    "--private-to-local",
    "--reduce-load-size",
    "--redundancy-elimination",
    "--relax-float-ops",
    "--remove-dont-inline",
    "--remove-duplicates",
    "--remove-unused-interface-variables",
    "--replace-desc-array-access-using-var-index",
    "--replace-invalid-opcode",
    "--scalar-replacement=",
    "--simplify-instructions",
    "--spread-volatile-semantics",
    "--ssa-rewrite",
    "--strength-reduction",
    "--strip-debug",
    "--strip-nonsemantic",
    "--unify-const",
    "--upgrade-memory-model",
    "--vector-dce",
    "--workaround-1209",
    "--wrap-opkill",
};

// Drawn less often, since an older build wastes the run.
static const char *const recent_passes[] = {
    "--canonicalize-ids",
    "--convert-to-untyped",
    "--descriptor-array-scalar-replacement",
    "--descriptor-composite-scalar-replacement",
    "--fix-opextinst-opcodes",
    "--legalize-multidim-array",
    "--modify-maximal-reconvergence=remove",
    "--resolve-binding-conflicts",
    "--split-combined-image-sampler",
    "--trim-capabilities",
};

// Other spellings of the passes above: understood, and never drawn.
static const char *const synonyms[] = {
    "--eliminate-insert-extract",
    "--eliminate-local-multi-store",
    "--scalar-replacement",
    "--strip-reflect",
};

// Where the name of a pass in a recipe is not its flag.
static const struct {
    const char *name;
    const char *flag;
} renamed_passes[] = {
    {"interp-fixup", "--interpolate-fixup"},
    {"remove-unused-interface-variables-pass", "--remove-unused-interface-variables"},
};

static bool is_small_number(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= ARGUMENT_DIGITS_MAX && text[digits] == '\0';
}

static bool is_listed(const char *flag, const char *const *list, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const char *entry = list[index];
        if (text_ends_with(entry, "=")
                ? text_starts_with(flag, entry) && is_small_number(flag + strlen(entry))
                : text_equal(flag, entry))
            return true;
    }
    return false;
}
#define IS_LISTED(flag, list) is_listed((flag), (list), COUNT_OF(list))

static bool opt_knows_flag(const char *flag) {
    return IS_LISTED(flag, passes) || IS_LISTED(flag, recent_passes) || IS_LISTED(flag, synonyms) ||
           IS_LISTED(flag, recipes) || IS_LISTED(flag, options);
}

static void add_random_pass(Random *random, Settings *settings) {
    static const char *const arguments[] = {"1", "2", "3", "4", "5", "8", "20", "100"};
    const char *pass = random_percent(random, 7) ? RANDOM_ITEM(random, recent_passes)
                                                 : RANDOM_ITEM(random, passes);
    char flag[FLAG_SIZE];
    TEXT_FORMAT(flag, "%s%s", pass,
                text_ends_with(pass, "=") ? RANDOM_ITEM(random, arguments) : "");
    settings_add_flag(settings, flag);
}

// Most faults fire under one pass alone: a recipe cleans their triggers away first.
static void opt_vary_settings(Random *random, Settings *settings) {
    size_t count = settings_flag_count(settings);
    unsigned roll = random_below(random, 100);
    if (roll < 15 && count > 0 && count < PASS_LIST_MAX) {
        add_random_pass(random, settings);
        return;
    }
    if (roll < 20 && count > 1) {
        settings_remove_flag(settings, random_below(random, count));
        return;
    }
    settings->flags[0] = '\0';
    if (roll < 75) {
        add_random_pass(random, settings);
    } else if (roll < 93) {
        // Many passes have work only once variables have become values.
        if (random_one_in(random, 2))
            settings_add_flag(settings, "--ssa-rewrite");
        for (size_t left = 1 + random_below(random, PASS_LIST_MAX / 2); left > 0; left--)
            add_random_pass(random, settings);
    } else {
        settings_add_flag(settings, RANDOM_ITEM(random, recipes));
    }
    if (random_one_in(random, 25))
        settings_add_flag(settings, RANDOM_ITEM(random, options));
}

static void list_flags(const Settings *settings, TextList *flags) {
    if (settings->flags[0] == '\0')
        text_list_add(flags, ORDINARY_RECIPE);
    settings_list_flags(settings, flags);
}

static bool opt_stock_command(const Build *build, const Settings *settings, const char *input,
                              const char *output, TextList *command) {
    char text[PATH_MAX];
    bool installed = build_program(build, "spirv-opt", text);
    text_list_add(command, text);
    if (settings->environment[0] != '\0') {
        TEXT_FORMAT(text, "--target-env=%s", settings->environment);
        text_list_add(command, text);
    }
    list_flags(settings, command);
    command_add_files(command, input, output);
    return installed;
}

static __typeof__(shim_optimize) *optimize;
static __typeof__(shim_list_passes) *list_passes;

static bool opt_open(const ToolLibrary *library, Error *error) {
    return tool_bind(library, "shim_optimize", &optimize, error) &&
           tool_bind(library, "shim_list_passes", &list_passes, error);
}

// A pass that has no flag is left out.
static void add_pass_by_name(void *list, const char *name) {
    char flag[FLAG_SIZE];
    TEXT_FORMAT(flag, "--%s", name);
    for (size_t index = 0; index < COUNT_OF(renamed_passes); index++)
        if (text_equal(name, renamed_passes[index].name))
            TEXT_COPY(flag, renamed_passes[index].flag);
    if (opt_knows_flag(flag))
        text_list_add(list, flag);
}

static void opt_run(const ToolRequest *request, ToolReply *reply) {
    bool is_prefix = request->extra.size == sizeof(uint32_t);
    TextList flags = {0};
    TextList pipeline = {0};
    list_flags(request->settings, &flags);
    for (size_t index = 0; index < flags.count; index++) {
        const char *flag = flags.items[index];
        if (is_prefix && IS_LISTED(flag, recipes))
            list_passes(flag, add_pass_by_name, &pipeline);
        else if (!IS_LISTED(flag, options))
            text_list_add(&pipeline, flag);
    }
    OptimizerJob job = {
        .passes = (const char *const *)pipeline.items,
        .pass_count = pipeline.count,
        .preserve_bindings = text_list_contains(&flags, PRESERVE_BINDINGS),
        .preserve_spec_constants = text_list_contains(&flags, PRESERVE_SPEC_CONSTANTS),
    };
    if (is_prefix) {
        uint32_t limit;
        memcpy(&limit, request->extra.data, sizeof limit);
        if (limit < job.pass_count)
            job.pass_count = limit;
    }
    optimize(request, &job, reply);
    if (is_prefix) {
        reply->position = (uint32_t)pipeline.count;
        tool_announce(
            reply, job.pass_count > 0 && pipeline.items ? pipeline.items[job.pass_count - 1] : "");
    }
    text_list_free(&pipeline);
    text_list_free(&flags);
}

extern const Profile opt_profile;

const Target target_opt = {
    .name = "opt",
    .summary = "spirv-opt: single passes, pass lists and recipes",
    .family = SPIRV_TOOLS_FAMILY,
    .libraries = {"libSPIRV-Tools-opt.so"},
    .entry_symbol = "_ZN8spvtools9OptimizerC1E14spv_target_env",
    .shim = "shim-opt.so",
    .library_precedence = 2,
    .install_hint = SPIRV_TOOLS_HINT,
    .language = LANGUAGE_SPIRV,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .profile = &opt_profile,
    .helpers = {NEWEST_VALIDATOR,
                OWN_VALIDATOR,
                {ROLE_PASS_RUNNER, &target_opt, HELPER_SAME_BUILD}},
    .mix = {.flavour = FLAVOUR_SHADER, .preserving_percent = 95},
    .seed_folders = {"spirv"},
    .knows_flag = opt_knows_flag,
    .vary_settings = opt_vary_settings,
    .settings_percent = 40,
    .stock_command = opt_stock_command,
    .open = opt_open,
    .run = opt_run,
};
