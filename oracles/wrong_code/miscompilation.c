#include "oracles/wrong_code/miscompilation.h"

#include "base/text.h"
#include "oracles/guilty_pass.h"
#include "spirv/interpreter/inputs.h"

// Moves the text into the arena.
static const char *keep(Arena *arena, Buffer *text) {
    const char *kept = arena_format(arena, "%s", buffer_text(text));
    buffer_free(text);
    return kept;
}

static WrongValue describe_difference(Arena *arena, const PortDifference *difference,
                                      const Stop *stop) {
    Buffer place = {0}, right = {0}, wrong = {0};
    port_describe(&difference->port, &place);
    number_describe(difference->right, &right);
    if (stop)
        stop_describe(stop, &wrong);
    else
        number_describe(difference->wrong, &wrong);
    return (WrongValue){keep(arena, &place), keep(arena, &right), keep(arena, &wrong)};
}

static RunRequest keep_request(Arena *arena, RunRequest request) {
    Words input = request.options.input;
    uint32_t *words = ARENA_ARRAY(arena, uint32_t, input.count);
    request.options.input.data = memcpy(words, input.data, input.count * sizeof *words);
    request.entry.name = arena_format(arena, "%s", request.entry.name);
    return request;
}

const PortWrite *write_to(const Invocation *invocation, const Port *port) {
    for (size_t i = 0; i < invocation->write_count; i++)
        if (port_compare(&invocation->writes[i].port, port) == 0)
            return &invocation->writes[i];
    return NULL;
}

static const char *printed_line(Arena *arena, const Invocation *invocation, const Port *port) {
    const PortWrite *write = write_to(invocation, port);
    Buffer line = {0};
    if (write)
        port_write_describe(port, write->value, &line);
    return keep(arena, &line);
}

const PortWrite *first_exact_write(const Invocation *invocation) {
    for (size_t i = 0; i < invocation->write_count; i++)
        if (invocation->writes[i].value.certainty <= VALUE_EITHER_ZERO)
            return &invocation->writes[i];
    return NULL;
}

Miscompilation *miscompilation_create(Arena *arena, const RunRequest *request,
                                      const Invocation *right, const Invocation *wrong) {
    Comparison comparison = invocation_compare(right, wrong);
    const Stop *stop = NULL;
    if (comparison.result == COMPARISON_NEWLY_UNDEFINED_BEHAVIOUR) {
        // It spoils every result. The other stops may be in lanes or paths that nothing depends on.
        const PortWrite *lost = first_exact_write(right);
        if (wrong->stop.cause != CAUSE_UNDEFINED_BEHAVIOUR || !lost)
            return NULL;
        stop = &wrong->stop;
        comparison.differences[0] = (PortDifference){lost->port, .right = lost->value};
        comparison.difference_count = 1;
    } else if (comparison.result <= COMPARISON_SAME) {
        return NULL;
    }
    Miscompilation *found = ARENA_ARRAY(arena, Miscompilation, 1);
    found->request = keep_request(arena, *request);
    found->symptom = comparison.result;
    found->first = comparison.differences[0];
    for (size_t i = 0; i < comparison.difference_count && i < WRONG_VALUES_MAX; i++)
        found->values[found->value_count++] =
            describe_difference(arena, &comparison.differences[i], stop);
    found->right_line = printed_line(arena, right, &found->first.port);
    found->wrong_line =
        stop ? found->values[0].wrong : printed_line(arena, wrong, &found->first.port);
    return found;
}

void miscompilation_describe(const Miscompilation *miscompilation, const char *culprit,
                             const char *operation, Fault *fault) {
    static const char *const symptoms[] = {
        [COMPARISON_NEWLY_UNDEFINED_VALUE] = "leaves a defined result undefined",
        [COMPARISON_NEWLY_UNDEFINED_BEHAVIOUR] = "has undefined behaviour",
        [COMPARISON_DIFFERENT] = "computes another result",
    };
    *fault = (Fault){.kind = KIND_WRONG_CODE,
                     .rank = miscompilation->symptom == COMPARISON_DIFFERENT ? 1 : 2,
                     .miscompilation = miscompilation,
                     .operation = operation};
    fault_set_culprit(fault, culprit);
    TEXT_FORMAT(fault->signature, "%s: %s", fault->culprit, operation);
    TEXT_FORMAT(fault->title, "Wrong code%s%s: %s", *culprit ? " after " : "", fault->culprit,
                operation);
    TEXT_FORMAT(fault->detail,
                "The input is valid and runs without undefined behaviour, but the %s%s %s.",
                *culprit ? "module after " : "compiled code", fault->culprit,
                symptoms[miscompilation->symptom]);
}

static PlannedStep *plan_run(StockPlan *plan, const Observation *observation,
                             const Miscompilation *miscompilation, bool is_wrong) {
    Arena *arena = observation->arena;
    const char *line = is_wrong ? miscompilation->wrong_line : miscompilation->right_line;
    const char *shown =
        *line ? line : arena_format(arena, "%s is not written", miscompilation->values[0].place);
    Buffer input = {0};
    input_describe(miscompilation->request.options.input, &input);
    return plan_step(plan,
                     (PlannedStep){.interpreter_input = keep(arena, &input),
                                   .expected_text = line,
                                   .reads_output = is_wrong,
                                   .remark = arena_format(arena, "%s: %s",
                                                          is_wrong ? "wrong" : "right", shown)});
}

PlannedStep *plan_right_run(StockPlan *plan, const Observation *observation,
                            const Miscompilation *miscompilation) {
    return plan_run(plan, observation, miscompilation, false);
}

void plan_wrong_run(StockPlan *plan, const Observation *observation,
                    const Miscompilation *miscompilation) {
    plan_run(plan, observation, miscompilation, true);
}
