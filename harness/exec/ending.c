#include "harness/exec/ending.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const char ALLOCATION_FAILED[] = "allocation failed";

// Copies the rest of the line after `marker`.
static bool line_after(const char *log, const char *marker, char message[TOOL_MESSAGE_MAX]) {
    const char *found = strstr(log, marker);
    if (!found)
        return false;
    text_copy(message, TOOL_MESSAGE_MAX, text_first_line(found + strlen(marker)).text);
    return true;
}

static void line_before(const char *log, const char *end, char message[TOOL_MESSAGE_MAX]) {
    while (end > log && end[-1] == '\n')
        end--;
    const char *start = end;
    while (start > log && start[-1] != '\n')
        start--;
    snprintf(message, TOOL_MESSAGE_MAX, "%.*s", (int)(end - start), start);
}

static bool reports_memory(const char *log) {
    static const char *const marks[] = {"std::bad_alloc",
                                        "LLVM ERROR: out of memory",
                                        "Sanitizer: requested allocation size",
                                        "Sanitizer: allocator is out of memory",
                                        "Sanitizer: out of memory",
                                        NULL};
    return text_contains_any(log, marks);
}

// abort() is how sanitizers, uncaught exceptions and LLVM's errors all end; the log tells which.
static Verdict interpret_abort(const RunEnd *end, const char *log, char message[TOOL_MESSAGE_MAX]) {
    const char *unreachable = strstr(log, "UNREACHABLE executed");
    if (reports_memory(log)) {
        text_copy(message, TOOL_MESSAGE_MAX,
                  strstr(log, "std::bad_alloc") ? "std::bad_alloc" : ALLOCATION_FAILED);
        return VERDICT_OUT_OF_MEMORY;
    }
    if (line_after(log, "ERROR: AddressSanitizer: ", message) ||
        line_after(log, "runtime error: ", message))
        return VERDICT_SANITIZER;
    if (line_after(log, "terminate called after throwing an instance of '", message)) {
        message[strcspn(message, "'")] = 0;
        return VERDICT_EXCEPTION;
    }
    if (unreachable) {
        char reason[TOOL_MESSAGE_MAX];
        line_before(log, unreachable, reason);
        snprintf(message, TOOL_MESSAGE_MAX, "UNREACHABLE%s%.500s", *reason ? ": " : "", reason);
        return VERDICT_ASSERTION;
    }
    if (line_after(log, "LLVM ERROR: ", message))
        return VERDICT_INTERNAL_ERROR; // a usage error exits
    if (end->error_number == ENOMEM) { // SPIRV-Cross's containers terminate if malloc() fails
        text_copy(message, TOOL_MESSAGE_MAX, ALLOCATION_FAILED);
        return VERDICT_OUT_OF_MEMORY;
    }
    line_before(log, log + strlen(log), message);
    return VERDICT_SIGNAL;
}

static Verdict interpret_exit(const RunEnd *end, const Outcome *outcome,
                              char message[TOOL_MESSAGE_MAX]) {
    if (outcome->verdict != VERDICT_ACCEPTED)
        return outcome->verdict; // the adapter decided before it left
    const char *log = outcome->log + strspn(outcome->log, "\n");
    if (*log)
        text_copy(message, TOOL_MESSAGE_MAX, log);
    else
        snprintf(message, TOOL_MESSAGE_MAX, "exit(%d)", end->code);
    return VERDICT_REJECTED;
}

static Verdict interpret(const RunEnd *end, const Outcome *outcome,
                         char message[TOOL_MESSAGE_MAX]) {
    if (end->ending == ENDING_EXIT)
        return interpret_exit(end, outcome, message);
    message[0] = 0;
    switch (end->ending) {
    case ENDING_ASSERTION:
        text_copy(message, TOOL_MESSAGE_MAX, end->assertion_text);
        return VERDICT_ASSERTION;
    case ENDING_SIGNAL:
        if (end->code == SIGKILL)
            return VERDICT_OUT_OF_MEMORY; // the kernel's doing, if it happens twice
        return end->code == SIGABRT ? interpret_abort(end, outcome->log, message) : VERDICT_SIGNAL;
    case ENDING_STACK_OVERFLOW:
        return VERDICT_STACK_OVERFLOW;
    case ENDING_MEMORY:
        return VERDICT_OUT_OF_MEMORY;
    default:
        return VERDICT_TIMEOUT;
    }
}

void ending_interpret(const RunEnd *end, Outcome *outcome, char message[TOOL_MESSAGE_MAX]) {
    outcome->verdict = interpret(end, outcome, message);
    if (end->ending == ENDING_ASSERTION) {
        outcome->assertion_function = end->assertion_function;
        outcome->assertion_place = end->assertion_place;
    }
    if (verdict_is_crash(outcome->verdict)) {
        outcome->signal = end->ending == ENDING_EXIT ? SIGABRT : end->code;
        outcome->fault_address = end->fault_address;
    }
}
