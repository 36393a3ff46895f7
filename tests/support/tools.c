#include "tests/support/tools.h"

#include "harness/builds/resources.h"
#include "harness/exec/services.h"
#include "harness/input/assembly.h"
#include "harness/input/input.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Subject require_subject(const char *name) {
    Subject subject;
    Error error;
    if (!catalog_find(name, &subject, &error)) {
        cr_assert(!getenv("SPVHOUND_REQUIRE_ALL"), "%s", error.text);
        // A warning of Criterion's would fail the whole program.
        fprintf(stderr, "[SKIP] %s\n", error.text);
        cr_skip_test("%s", error.text);
    }
    return subject;
}

Buffer assemble(const char *text) {
    Buffer binary = {0};
    Error error;
    cr_assert(assembly_to_binary(bytes_of_text(text), &binary, NULL, &error), "%s", error.text);
    return binary;
}

Buffer disassemble(Bytes module) {
    Buffer text = {0};
    Error error;
    cr_assert(assembly_from_binary(module, ASSEMBLY_FRIENDLY_NAMES, &text, &error), "%s",
              error.text);
    return text;
}

const Outcome *validate(Bytes module, const char *environment) {
    Settings settings = {0};
    TEXT_COPY(settings.environment, environment);
    Error error;
    const Outcome *outcome = service_run(&target_val, module, &settings, &error);
    if (!outcome)
        cr_assert_fail("%s", error.text);
    return outcome;
}

Buffer load_input(const char *path) {
    Path full = path[0] == '/' ? path_format("%s", path) : path_join(SOURCE_DIR, path);
    Input input;
    Error error;
    cr_assert(input_read(full.text, &input, &error), "%s", error.text);
    if (input.language == LANGUAGE_SPIRV_TEXT)
        cr_assert(input_convert(&input, LANGUAGE_SPIRV, path, &error), "%s", error.text);
    return input.bytes;
}

TextList shipped_seeds(const char *folder) {
    TextList paths = {0};
    Error error;
    cr_assert(folder_walk(path_join(resource_path("seeds").text, folder).text, &paths, &error),
              "%s", error.text);
    cr_assert_gt(paths.count, 0, "no seeds under %s", folder);
    return paths;
}

Fault first_fault(const RunResult *result) {
    return result->faults.count ? result->faults.items[0] : (Fault){.kind = "none"};
}

Fault judge_observation(Observation seen) {
    static const Profile plain = {0};
    Arena arena = {0};
    Error problem;
    FaultList faults, suppressed;
    const Profile *profile = catalog_target(seen.target)->profile;
    seen.profile = profile && !profile->is_validator ? profile : &plain;
    seen.flags = seen.environment = "";
    seen.arena = &arena;
    seen.problem = &problem;
    oracles_judge(&seen, &faults, &suppressed);
    arena_free(&arena);
    return faults.count ? faults.items[0] : (Fault){0};
}
