#include "oracles/wrong_code/second_opinion.h"

#include "oracles/wrong_code/compare.h"
#include "oracles/wrong_code/driver.h"

static SecondOpinion no_opinion(const Observation *observation, const char *reason) {
    return (SecondOpinion){OPINION_NONE, arena_format(observation->arena, "none, as %s.", reason)};
}

// Returns NULL, or why the driver cannot be asked.
static const char *predict(const Miscompilation *miscompilation, ModuleRun *run) {
    if (miscompilation->symptom == COMPARISON_NEWLY_UNDEFINED_BEHAVIOUR)
        return "a driver may do anything with undefined behaviour";
    module_run_load(run, miscompilation->original);
    if (interpreter_entry_count(run->interpreter) != 1)
        return "the module has several entry points";
    if (interpreter_entry(run->interpreter, 0)->model == SpvExecutionModelKernel)
        return "lavapipe runs no kernels";
    module_run_invoke(run, &miscompilation->request);
    return NULL;
}

// NULL if the driver has computed what was predicted.
static const WrongValue *first_wrong_value(const Observation *observation,
                                           const Miscompilation *miscompilation,
                                           const Invocation *on_driver) {
    const Miscompilation *difference =
        miscompilation_create(observation->arena, &miscompilation->request,
                              &observation->runs->original.invocation, on_driver);
    return difference ? difference->values : NULL;
}

// Vulkan leaves more open than SPIR-V does, such as the remainder of a negative number.
static SecondOpinion explain_disagreement(const Observation *observation,
                                          const Miscompilation *miscompilation) {
    ModuleRun *right = &observation->runs->original;
    Words input = miscompilation->request.options.input;
    Invocation original;
    const WrongValue *value = NULL;
    if (driver_predict(right->interpreter, interpreter_entry(right->interpreter, 0), input,
                       &right->invocation) &&
        !driver_run(observation, miscompilation->original, input, &right->invocation, &original))
        value = first_wrong_value(observation, miscompilation, &original);
    if (!value)
        return no_opinion(observation, "Vulkan's drivers need not agree on the original's result");
    return (SecondOpinion){
        OPINION_CONTRADICTS,
        arena_format(observation->arena,
                     "lavapipe disagrees about the original: it gives %s for %s, not %s.",
                     value->wrong, value->place, value->right)};
}

static bool shows_port(const Invocation *on_driver, const Port *port) {
    const PortWrite *write = write_to(on_driver, port);
    return write ? write->value.certainty == VALUE_EXACT : port->kind == PORT_BUFFER;
}

SecondOpinion second_opinion_ask(const Observation *observation,
                                 const Miscompilation *miscompilation) {
    ModuleRun *right = &observation->runs->original;
    Words input = miscompilation->request.options.input;
    Invocation original, output;
    const char *obstacle = predict(miscompilation, right);
    if (obstacle ||
        (obstacle = driver_run(observation, miscompilation->original, input, &right->invocation,
                               &original)) ||
        (obstacle =
             driver_run(observation, miscompilation->output, input, &right->invocation, &output)))
        return no_opinion(observation, obstacle);

    if (first_wrong_value(observation, miscompilation, &original))
        return explain_disagreement(observation, miscompilation);
    const WrongValue *value = first_wrong_value(observation, miscompilation, &output);
    if (value)
        return (SecondOpinion){OPINION_CONFIRMS,
                               arena_format(observation->arena,
                                            "lavapipe confirms it: %s is %s before, and %s after.",
                                            value->place, value->right, value->wrong)};
    if (!shows_port(&output, &miscompilation->first.port))
        return no_opinion(observation, "that place cannot be read back from lavapipe");
    return (SecondOpinion){OPINION_BOTH_RIGHT, "lavapipe gives the right value for both modules."};
}

bool second_opinion_allows(const Observation *observation, const Miscompilation *miscompilation) {
    return outcome_is(
        observation_validate(observation, miscompilation->original, DRIVER_ENVIRONMENT, ""),
        VERDICT_ACCEPTED);
}
