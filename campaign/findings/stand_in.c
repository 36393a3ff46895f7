#include "campaign/findings/stand_in.h"

#include "harness/builds/catalog.h"
#include "oracles/message.h"

#include <string.h>

// Another release also fails on a flag or a feature that it lacks, but in other words.
static bool has_expected_words(const char *output, const RunResult *run_result,
                               const Fault *fault) {
    StockPlan plan = oracles_stock_plan(&run_result->observation, fault);
    const Outcome *last = plan.steps[plan.count - 1].outcome;
    if (!last || verdict_is_crash(last->verdict))
        return true;
    char gist[MESSAGE_LINE_SIZE];
    TextList words = {0};
    text_list_split(&words, message_gist(last->message, gist), " ");
    bool has_all = words.count || last->verdict == VERDICT_ACCEPTED;
    for (size_t i = 0; i < words.count; i++)
        has_all &= strcasestr(output, words.items[i]) != NULL;
    text_list_free(&words);
    return has_all;
}

void stand_in_check(Finding *finding, const Subject *subject, const RunResult *run_result,
                    const Fault *fault) {
    Build stand_in;
    if (!catalog_stand_in(subject, &stand_in))
        return;
    const char *name = finding->input_name;
    StockScript script = stock_script_with_stand_in(subject, &stand_in, run_result, fault, name);
    Buffer output = {0}, commands = {0};
    if (stock_check(&script, name, buffer_bytes(&finding->input), &output) == STOCK_CONFIRMED &&
        has_expected_words(buffer_text(&output), run_result, fault)) {
        stock_script_print(&script, true, &commands);
        member_set(&finding->stock.stand_in, stand_in.version);
        member_set(&finding->stock.stand_in_command, buffer_text(&commands));
    }
    buffer_free(&commands);
    buffer_free(&output);
    stock_script_free(&script);
}
