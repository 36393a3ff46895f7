#include "campaign/regression/junit.h"

static void append_escaped(Buffer *xml, const char *text) {
    json_t *printable = document_text(text);
    for (const char *at = json_string_value(printable); *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&' || *at == '"' || *at == '\n' || *at == '\t')
            buffer_printf(xml, "&#%d;", *at);
        else
            buffer_append(xml, at, 1);
    }
    json_decref(printable);
}

static void append_case(Buffer *xml, const Check *check, const CheckOutcome *outcome) {
    static const char *const elements[CHECK_STATE_COUNT] = {[CHECK_BROKEN] = "error",
                                                            [CHECK_NEWLY_FIXED] = "failure",
                                                            [CHECK_REGRESSED] = "failure",
                                                            [CHECK_NOT_INSTALLED] = "skipped"};
    buffer_append_text(xml, "    <testcase classname=\"");
    append_escaped(xml, check->subject_name);
    buffer_append_text(xml, "\" name=\"");
    append_escaped(xml, check->path);
    buffer_printf(xml, "\" time=\"%.3f\">", outcome->seconds);
    const char *element = elements[outcome->state];
    Path explanation = check_explanation(check, outcome);
    if (element)
        buffer_printf(xml, "<%s message=\"", element);
    else
        buffer_append_text(xml, "<system-out>");
    buffer_printf(xml, "%s%s", check_state_name(outcome->state), explanation.text[0] ? ": " : "");
    append_escaped(xml, explanation.text);
    buffer_printf(xml, "%s</testcase>\n", element ? "\"/>" : "</system-out>");
}

bool junit_write(const char *path, const CheckPlan *plan, Error *error) {
    size_t counts[CHECK_STATE_COUNT] = {0};
    double seconds = 0;
    for (size_t i = 0; i < plan->count; i++) {
        counts[plan->outcomes[i].state]++;
        seconds += plan->outcomes[i].seconds;
    }
    Buffer xml = {0};
    buffer_printf(&xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"spvhound regress\" tests=\"%zu\" failures=\"%zu\" "
                  "errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                  plan->count, counts[CHECK_NEWLY_FIXED] + counts[CHECK_REGRESSED],
                  counts[CHECK_BROKEN], counts[CHECK_NOT_INSTALLED], seconds);
    for (size_t i = 0; i < plan->count; i++)
        append_case(&xml, &plan->checks[i], &plan->outcomes[i]);
    buffer_append_text(&xml, "  </testsuite>\n</testsuites>\n");
    bool written = file_write(path, buffer_bytes(&xml), error);
    buffer_free(&xml);
    return written;
}
