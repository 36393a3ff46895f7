// LLVM's SPIR-V backend, as llc drives it.
#include "harness/targets/llc/shim.h"

#include "base/memory.h"
#include "harness/coverage/function_spans.h"
#include "harness/exec/shim_entry.h"
#include "harness/target.h"
#include "harness/targets/shared/debian_builds.h"

#include <string.h>

#define TRIPLE_FLAG "-mtriple="
#define EXTENSIONS_FLAG "--spirv-ext=all"

// The first of each list is the ordinary one.
static const char *const level_flags[] = {"-O0", "-O1", "-O2", "-O3"};
static const char *const physical_flags[] = {
    TRIPLE_FLAG "spirv64-unknown-unknown",
    TRIPLE_FLAG "spirv32-unknown-unknown",
    TRIPLE_FLAG "spirv64v1.2-unknown-unknown",
    TRIPLE_FLAG "spirv64v1.6-unknown-unknown",
};
static const char *const logical_flags[] = {
    TRIPLE_FLAG "spirv-unknown-vulkan1.3-compute",
    TRIPLE_FLAG "spirv1.5-unknown-vulkan1.2-compute",
};

static LlcRun *run_backend;

static bool is_level(const char *flag) {
    for (size_t index = 0; index < COUNT_OF(level_flags); index++)
        if (text_equal(flag, level_flags[index]))
            return true;
    return false;
}

static bool knows_flag(const char *flag) {
    if (text_starts_with(flag, TRIPLE_FLAG "spirv"))
        return flag[strspn(flag, "abcdefghijklmnopqrstuvwxyz0123456789.-=")] == '\0';
    return is_level(flag) || text_equal(flag, EXTENSIONS_FLAG);
}

// The last flag of each kind counts.
static LlcOptions read_options(const Settings *settings) {
    LlcOptions options = {0};
    TextList flags = {0};
    settings_list_flags(settings, &flags);
    for (size_t index = 0; index < flags.count; index++) {
        const char *flag = flags.items[index];
        if (text_starts_with(flag, TRIPLE_FLAG))
            TEXT_COPY(options.triple, flag + strlen(TRIPLE_FLAG));
        else if (is_level(flag))
            options.level = (unsigned)(flag[2] - '0');
        else if (text_equal(flag, EXTENSIONS_FLAG))
            options.all_extensions = true;
    }
    text_list_free(&flags);
    if (!options.triple[0])
        TEXT_COPY(options.triple, physical_flags[0] + strlen(TRIPLE_FLAG));
    return options;
}

static void write_options(const LlcOptions *options, TextList *flags) {
    char triple[sizeof TRIPLE_FLAG + sizeof options->triple];
    TEXT_FORMAT(triple, TRIPLE_FLAG "%s", options->triple);
    text_list_add(flags, triple);
    text_list_add(flags, level_flags[options->level]);
    if (options->all_extensions)
        text_list_add(flags, EXTENSIONS_FLAG);
}

static TripleKind triple_of(const Settings *settings) {
    LlcOptions options = read_options(settings);
    return triple_kind(options.triple);
}

// A kernel is no shader, so a module keeps its addressing model.
static void vary_settings(Random *random, Settings *settings) {
    LlcOptions options = read_options(settings);
    bool physical = triple_kind(options.triple).flavour == FLAVOUR_KERNEL;
    if (random_one_in(random, 3)) {
        options.level = random_below(random, COUNT_OF(level_flags));
    } else if (random_one_in(random, 2)) {
        options.all_extensions = !options.all_extensions;
    } else {
        const char *flag =
            physical ? RANDOM_ITEM(random, physical_flags) : RANDOM_ITEM(random, logical_flags);
        TEXT_COPY(options.triple, flag + strlen(TRIPLE_FLAG));
    }
    TextList flags = {0};
    write_options(&options, &flags);
    settings->flags[0] = '\0';
    for (size_t index = 0; index < flags.count; index++)
        settings_add_flag(settings, flags.items[index]);
    text_list_free(&flags);
}

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    bool installed = command_start(command, build, "llc", "-filetype=obj");
    LlcOptions options = read_options(settings);
    write_options(&options, command);
    command_add_files(command, input, output);
    return installed;
}

static size_t select_functions(LibraryFunction *functions, size_t count) {
    static const FunctionSpan backend = {"LLVMInitializeSPIRVAsmPrinter",
                                         "LLVMInitializeSPIRVTargetInfo"};
    return function_spans_select(&backend, 1, functions, count);
}

static bool open_backend(const ToolLibrary *library, Error *error) {
    void (*start)(void) = NULL;
    if (!shim_fits_llvm(library, error) || !tool_bind(library, "llc_start", &start, error) ||
        !tool_bind(library, "llc_run", &run_backend, error))
        return false;
    start();
    return true;
}

static void run(const ToolRequest *request, ToolReply *reply) {
    LlcOptions options = read_options(request->settings);
    run_backend(request->input, &options, reply);
}

extern const Profile llc_profile;

const Target target_llc = {
    .name = "llc",
    .summary = "LLVM's SPIR-V backend: LLVM IR to SPIR-V",
    .family = "llvm",
    .system_builds = DEBIAN_LLVM,
    .libraries = {"libLLVM.so.22*"},
    .entry_symbol = "LLVMInitializeSPIRVTarget",
    .shim = "shim-llc.so",
    .library_precedence = 7,
    .install_hint = "apt install llvm-22 llvm-22-dev, then build again",
    .language = LANGUAGE_LLVM,
    .output_extension = ".spv",
    .cares = CARES_VALID_ONLY,
    .profile = &llc_profile,
    .helpers = {NEWEST_VALIDATOR},
    .mutator_service = &target_llvm_mutator,
    .mix = {.preserving_percent = 90},
    .seed_folders = {"llvm/kernel", "llvm/opaque", "llvm/shader"},
    .select_functions = select_functions,
    .knows_flag = knows_flag,
    .vary_settings = vary_settings,
    .triple = triple_of,
    .settings_percent = 8,
    .stock_command = stock_command,
    .open = open_backend,
    .run = run,
};
