#include "base/text.h"

#include <criterion/criterion.h>
#include <string.h>

Test(text, first_line_ends_at_a_line_feed_or_where_it_no_longer_fits) {
    TextLine line = text_first_line("one\ntwo\n");
    cr_expect_str_eq(line.text, "one");
    line = text_first_line("\ntwo");
    cr_expect_str_empty(line.text);

    char long_line[2 * sizeof line.text] = {0};
    memset(long_line, 'x', sizeof long_line - 1);
    line = text_first_line(long_line);
    cr_expect_eq(strspn(line.text, "x"), sizeof line.text - 1);
}
