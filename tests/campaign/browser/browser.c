#include "tests/campaign/browser/browser.h"

#include "base/process.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

// Chromium reads commands from the first of these descriptors, and answers on the second.
enum { COMMAND_DESCRIPTOR = 3, ANSWER_DESCRIPTOR = 4, SPARE_DESCRIPTOR = 10 };

static const char HELPERS[] =
    "const one = (selector) => document.querySelector(selector);"
    "const all = (selector) => [...document.querySelectorAll(selector)];"
    "const texts = (selector) => all(selector).map((node) => node.textContent).join();";

static struct {
    pid_t process;
    FILE *commands;
    FILE *answers;
    char session[64];
    json_int_t last_id;
    json_t *message; // the last that was received
    TextList events; // since it was last cleared
} browser;

static void receive(void) {
    char *text = NULL;
    size_t capacity = 0;
    cr_assert_gt(getdelim(&text, &capacity, '\0', browser.answers), 0, "Chromium has ended:\n%s",
                 run(0, "tail browser.log"));
    json_decref(browser.message);
    browser.message = json_loads(text, 0, NULL);
    cr_assert(!field_is(browser.message, "method", "Runtime.exceptionThrown") &&
                  !json_object_get(browser.message, "error") &&
                  !json_object_get(json_object_get(browser.message, "result"), "exceptionDetails"),
              "%.1500s", text);
    text_list_add(&browser.events, field_text(browser.message, "method"));
    free(text);
}

// The parameters are json_pack()'s. The result lasts until the next call.
static json_t *call(const char *method, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *command = json_pack("{s:I, s:s, s:s*, s:o}", "id", ++browser.last_id, "method", method,
                                "sessionId", *browser.session ? browser.session : NULL, "params",
                                json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
    cr_assert_eq(json_dumpf(command, browser.commands, 0), 0);
    json_decref(command);
    fputc('\0', browser.commands);
    fflush(browser.commands);
    do
        receive();
    while (field_count(browser.message, "id") != (uint64_t)browser.last_id);
    return json_object_get(browser.message, "result");
}

static void await_event(const char *method) {
    while (!text_list_contains(&browser.events, method))
        receive();
}

// It resolves no name, so nothing leaves the machine. As root it does not start with its sandbox.
static _Noreturn void become_chromium(int commands, int answers) {
    commands = fcntl(commands, F_DUPFD_CLOEXEC, SPARE_DESCRIPTOR);
    answers = fcntl(answers, F_DUPFD_CLOEXEC, SPARE_DESCRIPTOR);
    dup2(commands, COMMAND_DESCRIPTOR);
    dup2(answers, ANSWER_DESCRIPTOR);
    Path line = path_format(
        "exec chromium --headless --disable-gpu --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update "
        "--host-resolver-rules='MAP * ~NOTFOUND' --disable-features=BackForwardCache %s "
        "--user-data-dir=profile --remote-debugging-pipe about:blank >browser.log 2>&1",
        geteuid() == 0 ? "--no-sandbox" : "");
    execlp("bash", "bash", "-c", line.text, NULL);
    _exit(127);
}

static Path in_scratch(const char *name) {
    Path folder;
    cr_assert_not_null(getcwd(folder.text, sizeof folder.text));
    return path_join(folder.text, name);
}

static void launch(void) {
    int commands[2], answers[2];
    cr_assert(pipe2(commands, O_CLOEXEC) == 0 && pipe2(answers, O_CLOEXEC) == 0);
    browser.process = process_fork();
    if (browser.process == 0)
        become_chromium(commands[0], answers[1]);
    cr_assert_gt(browser.process, 0);
    close(commands[0]);
    close(answers[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.answers = fdopen(answers[0], "r");
}

void browser_start(void) {
    enter_scratch();
    if (!*run(0, "command -v chromium || true")) {
        cr_assert(!getenv("SPVHOUND_REQUIRE_ALL"), "chromium is not installed");
        cr_skip_test("chromium is not installed");
    }
    launch();
    call("Browser.grantPermissions", "{s:[s]}", "permissions", "clipboardReadWrite");
    call("Browser.setDownloadBehavior", "{s:s, s:s}", "behavior", "allow", "downloadPath",
         in_scratch("saved").text);
    const json_t *tab = call("Target.createTarget", "{s:s}", "url", "about:blank");
    const json_t *session = call("Target.attachToTarget", "{s:s, s:b}", "targetId",
                                 field_text(tab, "targetId"), "flatten", true);
    TEXT_COPY(browser.session, field_text(session, "sessionId"));
    call("Page.enable", "{}");
    call("Runtime.enable", "{}");
    call("Emulation.setFocusEmulationEnabled", "{s:b}", "enabled", true);
    browser_set_width(1280);
}

// Chromium ends when its pipe is closed.
void browser_stop(void) {
    if (browser.process > 0) {
        fclose(browser.commands);
        process_wait(browser.process);
        fclose(browser.answers);
    }
    json_decref(browser.message);
    text_list_free(&browser.events);
    leave_scratch();
}

void browser_open(const char *address) {
    text_list_free(&browser.events);
    const json_t *result =
        call("Page.navigate", "{s:s+}", "url", "file://", in_scratch(address).text);
    await_event(*field_text(result, "loaderId") ? "Page.loadEventFired"
                                                : "Page.navigatedWithinDocument");
}

void browser_reload(void) {
    text_list_free(&browser.events);
    call("Page.reload", "{}");
    await_event("Page.loadEventFired");
}

void browser_back_within_page(void) {
    text_list_free(&browser.events);
    browser_value("history.back()");
    await_event("Page.navigatedWithinDocument");
}

// No script may do this: if its page is left before it has answered, the answer is an error.
void browser_back_to_other_page(void) {
    const json_t *history = call("Page.getNavigationHistory", "{}");
    const json_t *previous = json_array_get(json_object_get(history, "entries"),
                                            field_count(history, "currentIndex") - 1);
    text_list_free(&browser.events);
    call("Page.navigateToHistoryEntry", "{s:i}", "entryId", (int)field_count(previous, "id"));
    await_event("Page.loadEventFired");
}

void browser_set_width(int pixels) {
    call("Emulation.setDeviceMetricsOverride", "{s:i, s:i, s:i, s:b}", "width", pixels, "height",
         800, "deviceScaleFactor", 1, "mobile", false);
}

void browser_click(const char *selector) {
    char *rest;
    double x = strtod(browser_value("one(`%s`).scrollIntoView({block: 'center'});"
                                    "const box = one(`%s`).getBoundingClientRect();"
                                    "`${box.x + box.width / 2} ${box.y + box.height / 2}`",
                                    selector, selector),
                      &rest);
    double y = strtod(rest, NULL);
    for (int is_release = 0; is_release < 2; is_release++)
        call("Input.dispatchMouseEvent", "{s:s, s:f, s:f, s:s, s:i}", "type",
             is_release ? "mouseReleased" : "mousePressed", "x", x, "y", y, "button", "left",
             "clickCount", 1);
}

void browser_type(const char *selector, const char *text) {
    browser_value("one(`%s`).focus(); one(`%s`).select()", selector, selector);
    call("Input.insertText", "{s:s}", "text", text);
}

void browser_press(const char *key) {
    bool is_enter = text_equal(key, "Enter");
    for (int is_release = 0; is_release < 2; is_release++)
        call("Input.dispatchKeyEvent", "{s:s, s:s, s:i, s:s}", "type",
             is_release ? "keyUp" : "keyDown", "key", key, "windowsVirtualKeyCode",
             is_enter ? '\r' : '\t', "text", is_enter ? "\r" : "");
}

const char *browser_value(const char *format, ...) {
    char expression[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expression, sizeof expression, format, arguments);
    va_end(arguments);
    json_t *quoted = json_string(expression);
    char *literal = json_dumps(quoted, JSON_ENCODE_ANY);
    Path script = path_format("{%s Promise.resolve(eval(%s)).then(String)}", HELPERS, literal);
    free(literal);
    json_decref(quoted);
    const json_t *result =
        call("Runtime.evaluate", "{s:s, s:b}", "expression", script.text, "awaitPromise", true);
    return field_text(json_object_get(result, "result"), "value");
}

const char *browser_clipboard(void) {
    return browser_value("navigator.clipboard.readText()");
}
