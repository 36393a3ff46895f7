#include "base/memory.h"
#include "base/random.h"
#include "campaign/report/markdown.h"
#include "tests/support/program.h"

#include <string.h>

Test(document_text, escapes_what_is_not_printable_utf8) {
    static const char *const cases[][2] = {
        {"plain\ttext\n", "plain\ttext\n"},
        {"caf\xc3\xa9 \xf0\x9f\x90\x95", "caf\xc3\xa9 \xf0\x9f\x90\x95"},
        {"\033[2J\r", "\\x1b[2J\\x0d"},
        {"\xc2\x9b", "\\xc2\\x9b"},
        {"\xc0\xaf", "\\xc0\\xaf"},
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
        {"cut \xe2\x82", "cut \\xe2\\x82"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *text = document_text(cases[i][0]);
        cr_expect_str_eq(json_string_value(text), cases[i][1]);
        json_decref(text);
    }
}

Test(document_text, takes_any_bytes) {
    Random random = {1};
    for (int round = 0; round < 20000; round++) {
        char bytes[9] = "";
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)(random_next(&random) | (random_one_in(&random, 2) ? 0x80 : 0));
        json_t *text = document_text(bytes);
        cr_assert_not_null(text);
        json_decref(text);
    }
}

Test(report_markdown, keeps_markup_in_titles_and_inputs_as_text) {
    json_t *record =
        json_pack("{s:s,s:s,s:s,s:s,s:[{s:s,s:s}]}", "target", "val", "title",
                  "<b>[x](y)</b>\n# @someone", "text_form", "assembly", "text",
                  "OpName %1 \"\n````\n<b>\"", "builds", "build", "1", "detail", "a|b");
    Finding finding = finding_from_json(record);
    Buffer report = {0};
    report_markdown(&finding, &report);
    const char *text = buffer_text(&report);
    expect_text(text, "# val: \\<b\\>\\[x\\](y)\\</b\\> \\# \\@someone\n");
    expect_text(text, "`````\nOpName %1 \"\n````\n<b>\"\n`````\n");
    expect_text(text, "| a\\|b |");
    buffer_free(&report);
    finding_free(&finding);
    json_decref(record);
}
