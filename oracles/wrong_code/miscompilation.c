#include "oracles/wrong_code/miscompilation.h"

#include <inttypes.h>

const char *miscompilation_input_text(const Miscompilation *miscompilation, Arena *arena) {
    const char *text = "";
    for (size_t i = 0; i < miscompilation->input.count; i++) {
        uint32_t word = miscompilation->input.data[i];
        text = arena_format(arena, word > UINT16_MAX ? "%s%s%#" PRIx32 : "%s%s%" PRIu32, text,
                            i ? "," : "", word);
    }
    return text;
}

static PlannedStep *plan_run(StockPlan *plan, const Observation *observation,
                             const Miscompilation *miscompilation, bool is_wrong) {
    Arena *arena = observation->arena;
    const WrongValue *value = &miscompilation->values[0];
    const char *line =
        arena_format(arena, "%s = %s", value->place, is_wrong ? value->wrong : value->right);
    return plan_step(
        plan,
        (PlannedStep){.interpreter_input = miscompilation_input_text(miscompilation, arena),
                      .expected_text = line,
                      .reads_output = is_wrong,
                      .remark = arena_format(arena, "%s: %s", is_wrong ? "wrong" : "right", line)});
}

PlannedStep *plan_right_run(StockPlan *plan, const Observation *observation,
                            const Miscompilation *miscompilation) {
    return plan_run(plan, observation, miscompilation, false);
}

void plan_wrong_run(StockPlan *plan, const Observation *observation,
                    const Miscompilation *miscompilation) {
    plan_run(plan, observation, miscompilation, true);
}
