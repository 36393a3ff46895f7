#include "harness/observe/references.h"

#include "base/log.h"
#include "base/memory.h"
#include "harness/builds/baseline.h"
#include "harness/builds/family.h"
#include "harness/coverage/library.h"

#include <stdlib.h>

enum { OLDER_RELEASES_MAX = 6, REFERENCES_MAX = HELPER_TOOLS_MAX * OLDER_RELEASES_MAX + 1 };

typedef struct {
    ReferenceTool tool; // first, so that a pointer to it is one to the whole
    Subject subject;
    const ReferenceContext *context;
    Runner *runner;
    Library *library;
    Error failure; // not empty once it has failed to start
} Reference;

struct References {
    const Subject *subject;
    const ReferenceContext *context;
    ReferenceTool *tools[REFERENCES_MAX];
    size_t count;
};

static bool start(Reference *reference) {
    if (reference->runner || reference->failure.text[0])
        return reference->runner != NULL;
    Error cause;
    char name[SUBJECT_NAME_MAX];
    reference->runner = runner_open(&reference->subject, false, &cause);
    if (!reference->runner) {
        reference->tool.cannot_start = true;
        fail(&reference->failure, "the reference tool %s cannot start: %s",
             subject_name(&reference->subject, name), cause.text);
        log_verbose("%s", reference->failure.text);
    }
    return reference->runner != NULL;
}

// With a NUL after it, as text and requests need.
static const void *keep_bytes(Arena *arena, Bytes bytes) {
    void *copy = arena_allocate(arena, bytes.size + 1);
    return bytes.size ? memcpy(copy, bytes.data, bytes.size) : copy;
}

static const Outcome *keep_outcome(Arena *arena, const Outcome *outcome) {
    Outcome *copy = ARENA_ARRAY(arena, Outcome, 1);
    *copy = OUTCOME_ACCEPTED;
    copy->verdict = outcome->verdict;
    copy->input_validity = outcome->input_validity;
    copy->position = outcome->position;
    copy->message = keep_bytes(arena, bytes_of_text(outcome->message));
    copy->stage = keep_bytes(arena, bytes_of_text(outcome->stage));
    copy->output = (Bytes){keep_bytes(arena, outcome->output), outcome->output.size};
    return copy;
}

static const Outcome *run(ReferenceTool *tool, const ReferenceRequest *request) {
    Reference *reference = (Reference *)tool;
    const ReferenceContext *context = reference->context;
    if (!start(reference)) {
        *context->problem = reference->failure;
        return NULL;
    }
    Settings settings;
    TEXT_COPY(settings.environment, request->environment);
    TEXT_COPY(settings.flags, request->flags);
    const Outcome *outcome = runner_run(
        reference->runner, &(ToolRequest){request->input, request->extra, .settings = &settings},
        context->mode);
    if (!outcome->did_not_run)
        return keep_outcome(context->arena, outcome);
    fail(context->problem, "the reference tool %s@%s could not run: %s", tool->target, tool->build,
         outcome->message);
    log_verbose("%s", context->problem->text);
    return NULL;
}

static Bytes constants(ReferenceTool *tool) {
    Reference *reference = (Reference *)tool;
    Error error;
    uint64_t address;
    if (!reference->library &&
        !(reference->library = library_open(reference->subject.build.library, &error)))
        log_verbose("%s", error.text);
    return reference->library ? library_section(reference->library, ".rodata", &address)
                              : (Bytes){0};
}

static Reference *add(References *references, const char *role, const Subject *subject) {
    Reference *reference = memory_zeroed(1, sizeof *reference);
    reference->subject = *subject;
    reference->context = references->context;
    reference->tool = (ReferenceTool){
        .role = role,
        .target = subject->target->name,
        .build = reference->subject.build.version,
        .is_subject = subject->target == references->subject->target &&
                      text_equal(subject->build.library, references->subject->build.library),
        .run = run,
        .constants = constants,
    };
    references->tools[references->count++] = &reference->tool;
    return reference;
}

// Its grammar dates a build of SPIRV-Tools: each release knows more extensions than the last.
static size_t extension_count(ReferenceTool *tool) {
    static const char prefix[] = "SPV_";
    Bytes rest = constants(tool);
    size_t count = 0;
    for (const uint8_t *found;
         rest.size && (found = memmem(rest.data, rest.size, prefix, strlen(prefix))); count++) {
        size_t used = (size_t)(found - rest.data) + strlen(prefix);
        rest = (Bytes){rest.data + used, rest.size - used};
    }
    return count;
}

static bool is_newer(ReferenceTool *tool, const Subject *subject) {
    bool is_release = catalog_is_release(tool->build);
    if (is_release && catalog_is_release(subject->build.version))
        return release_is_older(subject->build.version, tool->build);
    Reference own = {.subject = *subject};
    size_t count = extension_count(tool), own_count = extension_count(&own.tool);
    library_close(own.library);
    // With equal grammars, a user's own build is taken for a branch of the release.
    return count == own_count ? !is_release : count > own_count;
}

// A user's build may know what no release does yet, so its tools judge by each other. Only the
// subject itself is held against a release.
static bool find_newest(const Subject *subject, const Target *target, Subject *newest,
                        Error *error) {
    Subject judged = {.target = subject->target,
                      .build = subject->judged_as ? *subject->judged_as : subject->build};
    bool has_own = !catalog_is_release(judged.build.version) && target != subject->target &&
                   family_of(target) == family_of(subject->target);
    return (has_own && catalog_sibling(&judged, target, newest)) ||
           catalog_newest(target, newest, error);
}

// The observer could decide nothing without the newest build, so it starts at once.
static bool add_newest(References *references, const HelperTool *helper, Error *error) {
    Subject newest;
    if (!find_newest(references->subject, helper->target, &newest, error))
        return false;
    Reference *reference = add(references, helper->role, &newest);
    if (reference->tool.is_subject)
        return true;
    if (helper->target == references->subject->target)
        reference->tool.is_newer = is_newer(&reference->tool, references->subject);
    return start(reference) || fail(error, "%s", reference->failure.text);
}

static void add_older_releases(References *references, const HelperTool *helper) {
    SubjectList builds = {0};
    catalog_installed(helper->target, &builds);
    if (builds.count &&
        text_equal(builds.items[0].build.library, references->subject->build.library))
        for (size_t i = 1; i < builds.count && i <= OLDER_RELEASES_MAX; i++)
            if (catalog_is_release(builds.items[i].build.version))
                add(references, helper->role, &builds.items[i]);
    subject_list_free(&builds);
}

static void add_if_installed(References *references, const HelperTool *helper) {
    Subject newest;
    Error absence;
    if (catalog_newest(helper->target, &newest, &absence))
        add(references, helper->role, &newest);
    else
        log_verbose("%s", absence.text);
}

static bool add_helper(References *references, const HelperTool *helper, Error *error) {
    Subject sibling;
    if (helper->builds == HELPER_NEWEST)
        return add_newest(references, helper, error);
    if (helper->builds == HELPER_NEWEST_IF_INSTALLED)
        add_if_installed(references, helper);
    else if (helper->builds == HELPER_OLDER_RELEASES)
        add_older_releases(references, helper);
    else if (catalog_sibling(references->subject, helper->target, &sibling))
        add(references, helper->role, &sibling);
    else
        log_verbose("%s: no %s lies beside it", references->subject->build.library,
                    helper->target->libraries[0]);
    return true;
}

References *references_open(const Subject *subject, const ReferenceContext *context, Error *error) {
    References *references = memory_zeroed(1, sizeof *references);
    references->subject = subject;
    references->context = context;
    const HelperTool *helpers = subject->target->helpers;
    for (size_t i = 0; i < HELPER_TOOLS_MAX && helpers[i].role; i++) {
        if (!add_helper(references, &helpers[i], error)) {
            references_close(references);
            return NULL;
        }
    }
    if (subject->baseline) {
        Subject baseline = baseline_subject(subject);
        // Its version may be the subject's, and any later baseline can take its place.
        add(references, ROLE_BASELINE, &baseline)->tool.build = ROLE_BASELINE;
    }
    return references;
}

void references_close(References *references) {
    for (size_t i = 0; references && i < references->count; i++) {
        Reference *reference = (Reference *)references->tools[i];
        runner_close(reference->runner);
        library_close(reference->library);
        free(reference);
    }
    free(references);
}

ReferenceList references_list(const References *references) {
    return (ReferenceList){references->tools, references->count};
}

const Subject *reference_subject(const ReferenceTool *tool) {
    return &((const Reference *)tool)->subject;
}
