#include "campaign/regression/junit.h"

#include "campaign/junit_suite.h"

bool junit_write(const char *path, const CheckPlan *plan, Error *error) {
    static const JunitOutcome outcomes[CHECK_STATE_COUNT] = {[CHECK_BROKEN] = JUNIT_ERROR,
                                                             [CHECK_NEWLY_FIXED] = JUNIT_FAILURE,
                                                             [CHECK_REGRESSED] = JUNIT_FAILURE,
                                                             [CHECK_NOT_INSTALLED] = JUNIT_SKIPPED};
    JunitSuite suite = {0};
    for (size_t i = 0; i < plan->count; i++) {
        const Check *check = &plan->checks[i];
        const CheckOutcome *outcome = &plan->outcomes[i];
        Path explanation = check_explanation(check, outcome);
        Path message = path_format("%s%s%s", check_state_name(outcome->state),
                                   explanation.text[0] ? ": " : "", explanation.text);
        junit_suite_add(&suite, (JunitCase){check->subject_name, check->path, outcome->seconds,
                                            outcomes[outcome->state], .message = message.text});
    }
    return junit_suite_write(&suite, "spvhound regress", path, error);
}
