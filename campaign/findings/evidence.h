// Puts what a run saw into JSON, for finding.json and for `repro`.
#pragma once

#include "campaign/document.h"
#include "harness/observe/stock.h"

// One word for the result: the fault's kind, or else the tool's verdict.
const char *evidence_result(const RunResult *run_result, const Fault *fault);

// Sets the subject, the settings, the result, the fault if there is one, the stack and the output.
void evidence_describe(json_t *record, const Subject *subject, const RunResult *run_result,
                       const Fault *fault);
// Sets "stock" to the commands for a file named `input`, with the result "unchecked".
void evidence_add_stock(json_t *record, const StockScript *script, bool with_folders);
// Sets "text" and "text_form", and for SPIR-V the "prepare" command that turns it back into a file.
void evidence_add_text(json_t *record, Language language, Bytes input);
