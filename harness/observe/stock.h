// The commands that show a result with the stock command-line tools, and a check that they do.
#pragma once

#include "harness/observe/observer.h"
#include "spirv/bundle.h"

typedef enum {
    STOCK_SUCCEEDS,
    STOCK_FAILS,    // exits with an error
    STOCK_EXITS,    // with any status
    STOCK_CRASHES,  // dies of a signal or a sanitizer's report
    STOCK_HANGS,    // uses more CPU time than FULL_LIMIT_SECONDS
    STOCK_BLOWS_UP, // crashes within FULL_MEMORY_LIMIT of address space
} StockExpectation;

typedef struct {
    TextList command;
    bool installed;
    StockExpectation expectation;
    char expected_text[256]; // in its output, if not empty
    char remark[128];        // what a reader should see, where there are several steps
} StockStep;

// A planned step may take two commands.
// Each module of a bundle is cut out and validated.
enum { STOCK_STEPS_MAX = 2 * PLANNED_STEPS_MAX + 2 * BUNDLE_MAX };

typedef struct {
    StockStep steps[STOCK_STEPS_MAX];
    size_t count;
    unsigned slowdown; // of the subject's build
} StockScript;

typedef enum { STOCK_UNAVAILABLE, STOCK_CONFIRMED, STOCK_DIFFERS } StockResult;

// For one of the run's faults, or with NULL for the tool's verdict. `input` is the file's name.
// Outputs go to the working folder.
StockScript stock_script(const Subject *subject, const RunResult *run_result, const Fault *fault,
                         const char *input);
// The same, with the programs of `stand_in` for those of the subject's build, unless it is NULL.
StockScript stock_script_with_stand_in(const Subject *subject, const Build *stand_in,
                                       const RunResult *run_result, const Fault *fault,
                                       const char *input);
void stock_script_free(StockScript *script);
// One shell line per step. Without `with_folders`, programs have their bare names.
void stock_script_print(const StockScript *script, bool with_folders, Buffer *text);
// Whether it has steps, and this machine has the program of each.
bool stock_script_is_installed(const StockScript *script);

// Runs the script in a scratch folder that holds `contents` under the name `input`. `output`
// receives what the last step that ran printed.
StockResult stock_check(const StockScript *script, const char *input, Bytes contents,
                        Buffer *output);
const char *stock_result_name(StockResult result);
