// No false finding on the seeds, or on what real compilers emit.
#include "base/memory.h"
#include "base/process.h"
#include "tests/oracles/judge.h"

// Faults of the tools that ordinary modules show. Each was confirmed with the stock tools.
static const char *const REAL_FAULTS[] = {
    "emitted: No OpGraphEntryPointARM instruction", // the linker drops graphs
    "compile: requires uniform or buffer",          // SPIRV-Cross declares an atomic_uint as a uint
    NULL,
};

// Returns how many inputs the tool accepted.
static size_t expect_quiet(const char *subject_name, const TextList *paths) {
    Subject subject = require_subject(subject_name);
    Error error;
    Observer *observer = observer_open(&subject, false, &error);
    cr_assert(observer, "%s", error.text);
    size_t accepted = 0;
    for (size_t index = 0; index < paths->count; index++) {
        Buffer input = load_input(paths->items[index]);
        const RunResult *result = observer_run(observer, buffer_bytes(&input), RUN_FULL);
        accepted += result->observation.tool->verdict == VERDICT_ACCEPTED;
        cr_expect(!result->faults.count ||
                      text_contains_any(first_fault(result).title, REAL_FAULTS),
                  "%s on %s: %s", subject_name, path_name(paths->items[index]),
                  first_fault(result).title);
        buffer_free(&input);
    }
    observer_close(observer);
    return accepted;
}

static void expect_quiet_seeds(const char *subject_name, const char *folder) {
    require_subject(subject_name);
    TextList seeds = shipped_seeds(folder);
    cr_expect_gt(expect_quiet(subject_name, &seeds), seeds.count / 3, "%s", subject_name);
    text_list_free(&seeds);
}

Test(quiet, the_newest_spirv_tools_on_the_seeds) {
    static const char *const subjects[] = {"val", "dis", "opt", "link"};
    for (size_t index = 0; index < COUNT_OF(subjects); index++)
        expect_quiet_seeds(subjects[index], "spirv");
}

Test(quiet, debians_spirv_tools_on_the_seeds) {
    static const char *const subjects[] = {"val@2023.1", "dis@2023.1", "opt@2023.1", "link@2023.1"};
    for (size_t index = 0; index < COUNT_OF(subjects); index++)
        expect_quiet_seeds(subjects[index], "spirv");
}

Test(quiet, cross_on_the_seeds) {
    expect_quiet_seeds("cross", "spirv");
}

Test(quiet, the_translator_on_the_seeds) {
    expect_quiet_seeds("spirv-to-llvm@15", "spirv/kernel");
    expect_quiet_seeds("spirv-to-llvm", "spirv/kernel");
}

static bool run_compiler(const char *words, const char *input, const char *output) {
    TextList command = {0};
    text_list_split(&command, words, " ");
    command_add_files(&command, input, output);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = 20});
    buffer_free(&result.output);
    text_list_free(&command);
    return result.exit_code == 0;
}

// The build compiles each source one way. These are other ways, with other code as the result.
static bool compile_differently(const char *source, size_t turn, const char *output) {
    static const char *const shader_compilers[] = {
        "glslangValidator --target-env vulkan1.3 -Os",
        "glslangValidator --target-env vulkan1.2 -g",
    };
    static const char *const kernel_compilers[] = {
        "clang-14 -c -emit-llvm -target spir -cl-std=CL2.0 -O0",
        "clang-14 -c -emit-llvm -target spir64 -cl-std=CL2.0 -O2",
    };
    if (!text_ends_with(source, ".cl"))
        return run_compiler(shader_compilers[turn % COUNT_OF(shader_compilers)], source, output);
    Path bitcode = path_format("%s.bc", output);
    return run_compiler(kernel_compilers[turn % COUNT_OF(kernel_compilers)], source,
                        bitcode.text) &&
           run_compiler("llvm-spirv-14", bitcode.text, output);
}

Test(quiet, the_output_of_glslang_and_clang) {
    Path folder;
    Error error;
    TextList sources = {0};
    TextList modules = {0};
    cr_assert(folder_make_temporary(&folder, &error), "%s", error.text);
    cr_assert(folder_walk(SOURCE_DIR "/corpus/seeds/spirv", &sources, &error), "%s", error.text);
    size_t kernel_count = 0;
    for (size_t index = 0; index < sources.count; index++) {
        const char *source = sources.items[index];
        Path output = path_format("%s/%s.spv", folder.text, path_name(source));
        if (text_ends_with(source, ".spvasm") || !compile_differently(source, index, output.text))
            continue;
        text_list_add(&modules, output.text);
        kernel_count += text_ends_with(source, ".cl");
    }
    cr_expect_geq(kernel_count, 5);
    static const char *const subjects[] = {"val", "val@2023.1", "dis", "opt"};
    for (size_t index = 0; index < COUNT_OF(subjects); index++)
        cr_expect_geq(expect_quiet(subjects[index], &modules), 25, "%s", subjects[index]);
    folder_remove(folder.text);
    text_list_free(&modules);
    text_list_free(&sources);
}
