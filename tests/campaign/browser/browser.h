// One tab of a headless Chromium, driven through the DevTools protocol on a pair of pipes.
// Clicks and keys are real input events. An exception in the page fails the test.
#pragma once

#include "tests/support/program.h"

// A suite's .init and .fini, with a scratch folder. Downloads go to "saved" in it.
void browser_start(void);
void browser_stop(void);

// `address` is a path in the scratch folder, and may have a fragment. Each waits for the page.
void browser_open(const char *address);
void browser_reload(void);
void browser_back_within_page(void);
void browser_back_to_other_page(void);
void browser_set_width(int pixels);

void browser_click(const char *selector);
// Replaces what the field holds.
void browser_type(const char *selector, const char *text);
// "Tab" or "Enter".
void browser_press(const char *key);

// The value of a script's expression as a string, valid until the next call. The script may use
// one(selector), all(selector), and texts(selector), which joins the elements' texts with commas.
// It must not leave the page.
const char *browser_value(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *browser_clipboard(void);

#define EXPECT_VALUE(expression, expected)                                                         \
    do {                                                                                           \
        const char *value = browser_value("%s", (expression));                                     \
        cr_expect_str_eq(value, (expected), "%s is \"%s\"", (expression), value);                  \
    } while (0)
