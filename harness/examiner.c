#include "harness/examiner.h"

#include "base/hash.h"
#include "base/memory.h"
#include "harness/guilty_pass.h"
#include "harness/shims/opt_link.h"
#include "harness/spirv_tools.h"
#include "harness/witness.h"
#include "oracles/checker/checker.h"
#include "oracles/noise.h"

#include <stdlib.h>

// While fuzzing the newest validator, an older one hears one in so many accepted inputs.
enum { PEER_ODDS = 8, OLDER_VALIDATORS_MAX = 6 };

const Settings REASSEMBLY_SETTINGS = {.flags = "--preserve-numeric-ids"};

// An outcome lasts until its witness runs again, so the newest validator has several roles.
typedef enum {
    INPUT_VALIDATOR,
    OUTPUT_VALIDATOR,
    SPARE_VALIDATOR, // for the consumer's environment, or the module after some of the passes
    OWN_VALIDATOR,   // of the subject's build of SPIRV-Tools; never run, only read
    OWN_ASSEMBLER,
    OWN_OPTIMIZER,    // without coverage, which prefixes of the passes would disturb
    OLDER_VALIDATORS, // if the subject is the newest
    ROLE_COUNT = OLDER_VALIDATORS + OLDER_VALIDATORS_MAX,
} Role;

struct Examiner {
    Subject subject;
    Runner *runner;
    Witness witnesses[ROLE_COUNT];
    bool is_validator;
    bool is_newest_validator;
    Witness *first_peer;
    size_t peer_count;
    bool peer_is_newer;

    // The run in progress.
    Examination result;
    Patience patience;
    Outcome gated;
    Module module; // the input, once a validator has accepted it
    Breach breach;
};

static bool is_target(const Examiner *examiner, const char *name) {
    return text_equal(examiner->subject.target->name, name);
}

static bool is_spirv_tools(const Examiner *examiner) {
    const char *family = examiner->subject.target->family;
    return family && text_equal(family, SPIRV_TOOLS_FAMILY);
}

static bool emits_spirv(const Target *target) {
    return target->language != LANGUAGE_SPIRV_TEXT && target->output_extension &&
           text_equal(target->output_extension, ".spv");
}

static void appoint_own_witnesses(Examiner *examiner) {
    Witness *witnesses = examiner->witnesses;
    const Subject *subject = &examiner->subject;
    Subject own = {catalog_target("val"), subject->build};
    // The optimizer and the linker have libraries of their own.
    if (subject->target->shim) {
        Path folder = path_parent(subject->build.library);
        TEXT_COPY(own.build.library, path_join(folder.text, own.target->libraries[0]).text);
    }
    witness_appoint(&witnesses[OWN_VALIDATOR], &own);
    if (is_target(examiner, "dis"))
        witness_appoint(&witnesses[OWN_ASSEMBLER], &(Subject){catalog_target("as"), own.build});
    if (is_target(examiner, "opt"))
        witness_appoint(&witnesses[OWN_OPTIMIZER], subject);
}

// The newest validator's peers are the older releases. Any other build's is the newest.
static void appoint_peers(Examiner *examiner) {
    if (!examiner->is_newest_validator) {
        Witness *newest = &examiner->witnesses[INPUT_VALIDATOR];
        examiner->first_peer = newest;
        examiner->peer_count = 1;
        examiner->peer_is_newer = witness_is_newer(newest, &examiner->witnesses[OWN_VALIDATOR]);
        return;
    }
    examiner->first_peer = &examiner->witnesses[OLDER_VALIDATORS];
    SubjectList builds = {0};
    catalog_builds(examiner->subject.target, &builds);
    for (size_t i = 1; i < builds.count && examiner->peer_count < OLDER_VALIDATORS_MAX; i++)
        if (catalog_is_release(builds.items[i].build.version))
            witness_appoint(&examiner->first_peer[examiner->peer_count++], &builds.items[i]);
    subject_list_free(&builds);
}

static bool appoint_witnesses(Examiner *examiner, Error *error) {
    const Subject *subject = &examiner->subject;
    Witness *witnesses = examiner->witnesses;
    bool reads_spirv = subject->target->language == LANGUAGE_SPIRV;
    if (!reads_spirv && !emits_spirv(subject->target))
        return true;
    Subject newest;
    if (!catalog_find("val", &newest, error))
        return false;
    for (Role role = INPUT_VALIDATOR; role <= SPARE_VALIDATOR; role++)
        witness_appoint(&witnesses[role], &newest);
    if (is_spirv_tools(examiner))
        appoint_own_witnesses(examiner);
    examiner->result.validator = witness_subject(&witnesses[INPUT_VALIDATOR]);
    examiner->result.assembler = witness_subject(&witnesses[OWN_ASSEMBLER]);
    examiner->is_validator = subject->target == newest.target;
    examiner->is_newest_validator =
        examiner->is_validator && text_equal(newest.build.library, subject->build.library);
    if (examiner->is_validator)
        appoint_peers(examiner);
    // Without this one the examiner could decide nothing, so its failure is an error.
    return examiner->is_newest_validator ||
           witness_start(&witnesses[reads_spirv ? INPUT_VALIDATOR : OUTPUT_VALIDATOR], error);
}

Examiner *examiner_open(const Subject *subject, bool with_coverage, Error *error) {
    Examiner *examiner = memory_zeroed(1, sizeof *examiner);
    examiner->subject = *subject;
    examiner->runner = runner_open(subject, with_coverage, error);
    if (examiner->runner && appoint_witnesses(examiner, error))
        return examiner;
    examiner_close(examiner);
    return NULL;
}

void examiner_close(Examiner *examiner) {
    if (!examiner)
        return;
    runner_close(examiner->runner);
    for (Role role = 0; role < ROLE_COUNT; role++)
        witness_dismiss(&examiner->witnesses[role]);
    module_free(&examiner->module);
    free(examiner);
}

// An input's settings are text from a stranger, or meant for another target.
static void keep_known_settings(const Target *target, const Settings *given, Settings *known) {
    TEXT_COPY(known->environment,
              spirv_environment_is_known(given->environment) ? given->environment : "");
    known->flags[0] = 0;
    TextList flags = {0};
    if (given->flags[0] && target->knows_flag)
        settings_list_flags(given, &flags);
    for (size_t i = 0; i < flags.count; i++)
        if (target->knows_flag(flags.items[i]))
            settings_add_flag(known, flags.items[i]);
    text_list_free(&flags);
}

static ToolRequest own_request(const Examiner *examiner) {
    return (ToolRequest){.input = examiner->result.observation.input,
                         .settings = &examiner->result.settings};
}

static const Outcome *run_subject(Examiner *examiner) {
    ToolRequest request = own_request(examiner);
    return runner_run(examiner->runner, &request, examiner->patience);
}

static const Outcome *validate(Examiner *examiner, Role role, Bytes module,
                               const char *environment) {
    Settings settings;
    TEXT_COPY(settings.environment, environment);
    settings.flags[0] = 0;
    return witness_run(&examiner->witnesses[role],
                       &(ToolRequest){.input = module, .settings = &settings}, examiner->patience);
}

static void consult_checker(Examiner *examiner, Observation *seen) {
    module_parse(&examiner->module, seen->input);
    if (checker_find_breach(&examiner->module, &examiner->breach)) {
        seen->breach = &examiner->breach;
        seen->input_validity = VALIDITY_INVALID;
    }
}

static void compare_features(Examiner *examiner, Witness *other, Observation *seen) {
    seen->lacks_feature =
        witnesses_differ_in_features(&examiner->witnesses[OWN_VALIDATOR], other, &examiner->module);
}

// Returns whether the peer contradicts the subject in a way that counts.
static bool hear_peer(Examiner *examiner, Witness *peer, Observation *seen) {
    ToolRequest request = own_request(examiner);
    const Outcome *outcome = witness_run(peer, &request, examiner->patience);
    examiner->result.peer = witness_subject(peer);
    seen->peer = (Peer){.outcome = outcome,
                        .build = peer->subject.build.version,
                        .is_newer = examiner->peer_is_newer};
    if (seen->tool->verdict != VERDICT_ACCEPTED || !outcome_is(outcome, VERDICT_REJECTED))
        return false;
    module_parse(&examiner->module, seen->input);
    compare_features(examiner, peer, seen);
    if (seen->lacks_feature || seen->peer.is_newer)
        return !seen->lacks_feature;
    // Between releases most such rejections come of a rule that was rewritten, or of an extension
    // whose grammar came before its rules. In a user's branch each is worth a look.
    seen->peer.is_outdated =
        catalog_is_release(seen->build) &&
        (module_find(&examiner->module, SpvOpExtension) ||
         witness_dropped_wording(&examiner->witnesses[OWN_VALIDATOR], peer, outcome->message));
    return !noise_is_outdated_rejection(seen, outcome->message);
}

// Only the fuzzing loop samples, and by the input's bytes, so that a run repeats.
static void hear_older_validators(Examiner *examiner, Observation *seen) {
    bool samples = examiner->patience == PATIENCE_QUICK && runner_coverage(examiner->runner);
    uint64_t chosen = hash_bytes(seen->input) % (PEER_ODDS * examiner->peer_count);
    for (size_t i = 0; i < examiner->peer_count; i++)
        if ((!samples || i == chosen) && hear_peer(examiner, &examiner->first_peer[i], seen))
            return;
}

static void observe_validator(Examiner *examiner, Observation *seen) {
    seen->tool = seen->input_check = run_subject(examiner);
    Verdict verdict = seen->tool->verdict;
    if (examiner->is_newest_validator) {
        if (verdict == VERDICT_ACCEPTED && examiner->peer_count > 0)
            hear_older_validators(examiner, seen);
    } else if (verdict != VERDICT_REJECTED || examiner->patience == PATIENCE_FULL) {
        hear_peer(examiner, examiner->first_peer, seen);
        seen->input_check = seen->peer.outcome ? seen->peer.outcome : seen->tool;
    }
    seen->input_validity = seen->input_check->input_validity;
    if (verdict == VERDICT_ACCEPTED || seen->input_validity == VALIDITY_VALID)
        consult_checker(examiner, seen);
}

static const Outcome *gate(Examiner *examiner, const char *message) {
    Coverage *coverage = runner_coverage(examiner->runner);
    if (coverage)
        coverage_begin_run(coverage);
    examiner->gated = (Outcome){.verdict = VERDICT_GATED,
                                .message = message,
                                .stage = "",
                                .doubt = "",
                                .log = "",
                                .assertion_function = "",
                                .assertion_place = ""};
    return &examiner->gated;
}

static const char *consumer_environment(const Examiner *examiner, const Observation *seen) {
    Flavour flavour = examiner->subject.target->mix.flavour;
    if (is_spirv_tools(examiner) || flavour == FLAVOUR_ANY)
        return seen->environment;
    return flavour == FLAVOUR_KERNEL ? "opencl2.2" : "vulkan1.3";
}

static void check_for_consumer(Examiner *examiner, Observation *seen) {
    seen->consumer_environment = consumer_environment(examiner, seen);
    seen->consumer_check =
        text_equal(seen->consumer_environment, seen->environment)
            ? seen->input_check
            : validate(examiner, SPARE_VALIDATOR, seen->input, seen->consumer_environment);
}

static void reassemble(Examiner *examiner, Observation *seen) {
    if (settings_has_flag(&examiner->result.settings, "--reorder-blocks"))
        return;
    ToolRequest request = {.input = seen->tool->output, .settings = &REASSEMBLY_SETTINGS};
    seen->reassembly =
        witness_run(&examiner->witnesses[OWN_ASSEMBLER], &request, examiner->patience);
}

static void observe_consumer(Examiner *examiner, Observation *seen) {
    seen->input_check = validate(examiner, INPUT_VALIDATOR, seen->input, seen->environment);
    seen->input_validity = seen->input_check->input_validity;
    if (seen->input_validity == VALIDITY_VALID)
        consult_checker(examiner, seen);
    if (seen->cares == CARES_VALID_ONLY && seen->input_validity != VALIDITY_VALID) {
        seen->tool =
            gate(examiner, seen->breach ? seen->breach->requirement : seen->input_check->message);
        return;
    }
    seen->tool = run_subject(examiner);
    // That is a finding of the validator's.
    if (verdict_is_crash(seen->tool->verdict) && text_equal(seen->tool->stage, STAGE_GATE))
        seen->tool = gate(examiner, "this build's validator crashes on the input");
    if (seen->input_validity != VALIDITY_VALID)
        return;
    Verdict verdict = seen->tool->verdict;
    if (verdict == VERDICT_BAD_OUTPUT ||
        (verdict_is_crash(verdict) && seen->cares == CARES_VALID_ONLY) ||
        (verdict == VERDICT_REJECTED && noise_leaves_refusal(seen->tool->message)))
        check_for_consumer(examiner, seen);
    if (verdict == VERDICT_ACCEPTED)
        reassemble(examiner, seen);
}

static void check_output(Examiner *examiner, Observation *seen) {
    Verdict verdict = seen->tool->verdict;
    Bytes output = seen->tool->output;
    if (seen->input_validity != VALIDITY_VALID)
        return;
    if (verdict == VERDICT_ACCEPTED && output.size > 0 && !bytes_equal(output, seen->input))
        seen->output_check = validate(examiner, OUTPUT_VALIDATOR, output, seen->environment);
    // A pass may crash on what an earlier one broke. A hang is too slow to run again.
    bool has_crashed =
        verdict_is_crash(verdict) && verdict != VERDICT_TIMEOUT && verdict != VERDICT_OUT_OF_MEMORY;
    Witness *optimizer = &examiner->witnesses[OWN_OPTIMIZER];
    if (!(has_crashed || outcome_is(seen->output_check, VERDICT_REJECTED)) ||
        !witness_subject(optimizer))
        return;
    ToolRequest request = own_request(examiner);
    guilty_pass_find(optimizer, &examiner->witnesses[SPARE_VALIDATOR], &request, examiner->patience,
                     seen);
}

static void observe(Examiner *examiner, Observation *seen) {
    if (examiner->is_validator) {
        observe_validator(examiner, seen);
        return;
    }
    if (seen->language == LANGUAGE_SPIRV) {
        observe_consumer(examiner, seen);
    } else {
        seen->tool = run_subject(examiner);
        seen->input_validity = seen->tool->input_validity;
    }
    if (emits_spirv(examiner->subject.target))
        check_output(examiner, seen);
    if (!verdict_is_crash(seen->tool->verdict) &&
        (seen->consumer_check || seen->reassembly ||
         outcome_is(seen->output_check, VERDICT_REJECTED)))
        compare_features(examiner, &examiner->witnesses[INPUT_VALIDATOR], seen);
}

const Examination *examiner_run_with(Examiner *examiner, Bytes input, const Settings *settings,
                                     Patience patience) {
    const Target *target = examiner->subject.target;
    Examination *result = &examiner->result;
    keep_known_settings(target, settings, &result->settings);
    examiner->patience = patience;
    result->observation = (Observation){.target = target->name,
                                        .build = examiner->subject.build.version,
                                        .language = target->language,
                                        .cares = target->cares,
                                        .input = input,
                                        .environment = result->settings.environment,
                                        .flags = result->settings.flags,
                                        .is_validator = examiner->is_validator,
                                        .is_spirv_tools = is_spirv_tools(examiner)};
    observe(examiner, &result->observation);
    result->has_fault = oracle_judge(&result->observation, &result->fault);
    return result;
}

const Examination *examiner_run(Examiner *examiner, Bytes input, Patience patience) {
    Settings settings;
    settings_extract(examiner->subject.target->language, input, &settings, NULL);
    return examiner_run_with(examiner, input, &settings, patience);
}

void examiner_rehearse(Examiner *examiner, const Bytes *inputs, size_t count) {
    const Target *target = examiner->subject.target;
    Settings given, known[REHEARSALS_MAX];
    ToolRequest requests[REHEARSALS_MAX];
    count = count < REHEARSALS_MAX ? count : REHEARSALS_MAX;
    for (size_t i = 0; i < count; i++) {
        settings_extract(target->language, inputs[i], &given, NULL);
        keep_known_settings(target, &given, &known[i]);
        requests[i] = (ToolRequest){.input = inputs[i], .settings = &known[i]};
    }
    runner_rehearse(examiner->runner, requests, count);
}

const Subject *examiner_subject(const Examiner *examiner) {
    return &examiner->subject;
}

Runner *examiner_runner(Examiner *examiner) {
    return examiner->runner;
}
