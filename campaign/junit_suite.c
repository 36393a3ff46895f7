#include "campaign/junit_suite.h"

#include "base/printable.h"

#include <inttypes.h>
#include <string.h>

static void append_escaped(Buffer *xml, const char *text, const char *special) {
    Buffer printable = {0};
    buffer_append_printable(&printable, text);
    for (const char *at = buffer_text(&printable); *at; at++) {
        if (strchr(special, *at))
            buffer_printf(xml, "&#%d;", *at);
        else
            buffer_append(xml, at, 1);
    }
    buffer_free(&printable);
}

static void append_attribute(Buffer *xml, const char *name, const char *value) {
    buffer_printf(xml, " %s=\"", name);
    append_escaped(xml, value, "<>&\"\n\t");
    buffer_append_text(xml, "\"");
}

static void close_element(Buffer *xml, const char *name, const char *contents) {
    if (!contents) {
        buffer_append_text(xml, "/>");
        return;
    }
    buffer_append_text(xml, ">");
    append_escaped(xml, contents, "<>&");
    buffer_printf(xml, "</%s>", name);
}

void junit_suite_add(JunitSuite *suite, JunitCase test) {
    static const char *const elements[] = {"system-out", "failure", "error", "skipped"};
    suite->count++;
    suite->outcome_counts[test.outcome]++;
    suite->seconds += test.seconds;
    Buffer *xml = &suite->cases;
    buffer_append_text(xml, "    <testcase");
    append_attribute(xml, "classname", test.class_name);
    append_attribute(xml, "name", test.name);
    if (test.file) {
        append_attribute(xml, "file", test.file);
        buffer_printf(xml, " line=\"%" PRIu64 "\"", test.line);
    }
    const char *element = elements[test.outcome];
    buffer_printf(xml, " time=\"%.3f\"><%s", test.seconds, element);
    if (test.outcome != JUNIT_PASSED)
        append_attribute(xml, "message", test.message);
    close_element(xml, element, test.outcome == JUNIT_PASSED ? test.message : test.details);
    buffer_append_text(xml, "</testcase>\n");
}

bool junit_suite_write(JunitSuite *suite, const char *name, const char *path, Error *error) {
    const size_t *counts = suite->outcome_counts;
    Buffer xml = {0};
    buffer_append_text(&xml,
                       "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    append_attribute(&xml, "name", name);
    buffer_printf(&xml,
                  " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n"
                  "%s  </testsuite>\n</testsuites>\n",
                  suite->count, counts[JUNIT_FAILURE], counts[JUNIT_ERROR], counts[JUNIT_SKIPPED],
                  suite->seconds, buffer_text(&suite->cases));
    bool written = file_write(path, buffer_bytes(&xml), error);
    buffer_free(&xml);
    buffer_free(&suite->cases);
    return written;
}
