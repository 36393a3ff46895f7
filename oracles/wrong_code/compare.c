#include "oracles/wrong_code/compare.h"

#include "base/hash.h"
#include "oracles/profile.h"
#include "spirv/interpreter/inputs.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    ENTRY_POINTS_MAX = 4,
    // In the fuzzing loop, a module is compared on this many of the inputs that give it a result.
    SAMPLED_INPUTS = 2,
    // A tool may add work, as when it splits a copy or a loop.
    OUTPUT_STEP_FACTOR = 8,
    OUTPUT_EXTRA_STEPS = 1000,
};

// The requests for the loaded original, one after the other.
typedef struct {
    const Observation *observation;
    bool is_portable;
    size_t first_input;
    size_t tried;   // over all entry points
    size_t results; // of the current one
    InputWords words;
    RunRequest request;
} Trials;

static void module_run_free(ModuleRun *run) {
    if (run->interpreter)
        interpreter_free(run->interpreter);
    invocation_free(&run->invocation);
}

void run_pair_free(RunPair *pair) {
    module_run_free(&pair->original);
    module_run_free(&pair->output);
}

void module_run_load(ModuleRun *run, Bytes module) {
    run->interpreter = run->interpreter ? run->interpreter : interpreter_create();
    interpreter_load(run->interpreter, module);
}

bool module_run_invoke(ModuleRun *run, const RunRequest *request) {
    const EntryPoint *entry =
        interpreter_find_entry(run->interpreter, request->entry.name, request->entry.model);
    if (!entry && request->is_first_entry && interpreter_entry_count(run->interpreter) == 1)
        entry = interpreter_entry(run->interpreter, 0);
    return interpreter_run(run->interpreter, entry, &request->options, &run->invocation);
}

void comparison_note_verdict(const Observation *observation) {
    *observation->comparison = (ComparisonNote){.has_verdict = true};
}

void comparison_note_obstacle(const Observation *observation, const char *format, ...) {
    ComparisonNote *note = observation->comparison;
    note->has_verdict = false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note->obstacle, sizeof note->obstacle, format, arguments);
    va_end(arguments);
}

void comparison_note_intended_change(const Observation *observation, const char *flag,
                                     const IntendedChange *change) {
    comparison_note_obstacle(observation, "on purpose: %.*s %s", (int)strcspn(flag, "= "), flag,
                             change->what);
}

bool flags_intend_change(const Observation *observation) {
    const Profile *profile = observation->profile;
    for (const char *flag = observation->flags; profile->intended_change && *flag;
         flag += strcspn(flag, " "), flag += *flag == ' ') {
        const IntendedChange *change = profile->intended_change(flag);
        if (change) {
            comparison_note_intended_change(observation, flag, change);
            return true;
        }
    }
    return false;
}

void comparison_note_stop(const Observation *observation, const char *prefix, const Stop *stop) {
    const char *detail =
        stop->cause == CAUSE_UNSUPPORTED && *stop->operation ? stop->operation : stop->detail;
    comparison_note_obstacle(observation, "%s%s%s%s", prefix, stop_cause_name(stop->cause),
                             *detail ? ": " : "", detail);
}

static Trials trials_start(const Observation *observation, Bytes original, bool is_portable) {
    ModuleRun *run = &observation->runs->original;
    module_run_load(run, original);
    *observation->comparison = (ComparisonNote){0};
    if (!interpreter_entry_count(run->interpreter))
        comparison_note_obstacle(observation, "%s", stop_cause_name(CAUSE_NO_ENTRY_POINT));
    size_t first = observation->may_sample ? hash_bytes(original) % STANDARD_INPUT_COUNT : 0;
    return (Trials){observation, is_portable, .first_input = first};
}

// Another input seldom gets past these, and the limits take long to reach.
static bool ends_sampling(const Trials *each, const Invocation *invocation) {
    StopCause cause = invocation->stop.cause;
    return each->results == SAMPLED_INPUTS || cause >= CAUSE_UNSUPPORTED ||
           (cause == CAUSE_NONE && !first_exact_write(invocation) &&
            each->tried % STANDARD_INPUT_COUNT >= SAMPLED_INPUTS);
}

// Runs the original until an invocation has a result. The first that has none is noted.
static bool trials_next(Trials *each) {
    const Observation *observation = each->observation;
    ModuleRun *run = &observation->runs->original;
    for (;;) {
        size_t entry = each->tried / STANDARD_INPUT_COUNT;
        if (entry == ENTRY_POINTS_MAX || entry == interpreter_entry_count(run->interpreter))
            return false;
        each->results = each->tried % STANDARD_INPUT_COUNT ? each->results : 0;
        input_standard(run->interpreter, (each->first_input + each->tried++) % STANDARD_INPUT_COUNT,
                       &each->words);
        each->request =
            (RunRequest){*interpreter_entry(run->interpreter, entry),
                         entry == 0,
                         {.input = input_words(&each->words), .is_portable = each->is_portable}};
        bool has_verdict = module_run_invoke(run, &each->request);
        bool has_result = has_verdict && first_exact_write(&run->invocation);
        each->results += has_result;
        if (observation->may_sample && ends_sampling(each, &run->invocation))
            each->tried = (entry + 1) * STANDARD_INPUT_COUNT;
        if (has_result)
            return true;
        if (observation->comparison->has_verdict || observation->comparison->obstacle[0])
            continue;
        if (has_verdict)
            comparison_note_obstacle(observation, "it writes no exact value");
        else
            comparison_note_stop(observation, "", &run->invocation.stop);
    }
}

bool wrong_code_has_result(const Observation *observation, Bytes original, bool is_portable) {
    Trials each = trials_start(observation, original, is_portable);
    return trials_next(&each);
}

Miscompilation *wrong_code_compare(const Observation *observation, Bytes original, Bytes output,
                                   bool is_portable) {
    const Invocation *right = &observation->runs->original.invocation;
    ModuleRun *run = &observation->runs->output;
    Trials each = trials_start(observation, original, is_portable);
    Miscompilation *found = NULL;
    for (bool is_loaded = false; trials_next(&each); is_loaded = true) {
        if (!is_loaded)
            module_run_load(run, output);
        each.request.options.step_limit = right->steps * OUTPUT_STEP_FACTOR + OUTPUT_EXTRA_STEPS;
        module_run_invoke(run, &each.request);
        Miscompilation *wrong =
            miscompilation_create(observation->arena, &each.request, right, &run->invocation);
        if (wrong || invocation_is_complete(&run->invocation))
            comparison_note_verdict(observation);
        else if (!observation->comparison->has_verdict)
            comparison_note_stop(observation, "output: ", &run->invocation.stop);
        found = wrong && (!found || wrong->symptom > found->symptom) ? wrong : found;
        if (found && found->symptom == COMPARISON_DIFFERENT)
            break;
    }
    if (found) {
        found->original = found->before_culprit = original;
        found->output = found->after_culprit = output;
    }
    return found;
}
