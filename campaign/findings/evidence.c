#include "campaign/findings/evidence.h"

#include "base/log.h"
#include "campaign/findings/own_build.h"
#include "campaign/findings/title.h"
#include "campaign/findings/wrong_code.h"
#include "harness/builds/baseline.h"
#include "harness/input/assembly.h"
#include "harness/input/input.h"
#include "oracles/crash_site.h"
#include "oracles/profile.h"
#include "oracles/revision.h"
#include "spirv/bundle.h"

#include <inttypes.h>
#include <string.h>

enum { FRAMES_SHOWN = 24, OUTPUT_SHOWN = 4 << 10, TEXT_SIZE_MAX = 128 << 10, HEX_LINE_BYTES = 32 };

const char *evidence_result(const RunResult *run_result, const Fault *fault) {
    return fault ? fault->kind : verdict_name(run_result->observation.tool->verdict);
}

bool evidence_is_crash(const char *result) {
    for (Verdict verdict = 0; verdict <= VERDICT_SANITIZER; verdict++)
        if (text_equal(result, verdict_name(verdict)))
            return verdict_is_crash(verdict);
    return false;
}

bool evidence_is_slow(const RunResult *run_result) {
    Verdict verdict = run_result->observation.tool->verdict;
    return verdict == VERDICT_TIMEOUT || verdict == VERDICT_OUT_OF_MEMORY;
}

// A debug build has half a dozen such frames for each call of a std::function.
static bool is_standard_source(const Frame *frame) {
    return frame->file && frame->function &&
           (text_starts_with(frame->function, "std::") ||
            text_equal(frame->file, "std_function.h"));
}

static void describe_stack(TextList *stack, const Outcome *outcome) {
    text_list_free(stack);
    Buffer line = {0};
    bool is_past_fault = false;
    for (size_t i = 0; i < outcome->frame_count && stack->count < FRAMES_SHOWN; i++) {
        const Frame *frame = &outcome->frames[i];
        if (is_past_fault && is_standard_source(frame))
            continue;
        is_past_fault |= frame->own && !is_standard_source(frame);
        line.size = 0;
        if (frame->function)
            buffer_printf(&line, "%s ", frame->function);
        if (frame->file)
            buffer_printf(&line, "at %s:%u ", frame->file, frame->line);
        buffer_printf(&line, "(%s+0x%" PRIx64 ")", frame->module, frame->offset);
        text_list_add(stack, "");
        member_set(&stack->items[stack->count - 1], buffer_text(&line));
    }
    buffer_free(&line);
}

static void describe_source_lines(Finding *finding, const Outcome *outcome) {
    finding_clear_source_lines(finding);
    for (size_t i = 0; i < outcome->frame_count && finding->source_lines.count < FRAMES_SHOWN;
         i++) {
        const Frame *frame = &outcome->frames[i];
        if (frame->path && frame_is_telling(frame) && !is_standard_source(frame))
            finding_add_source_line(finding, frame->function ? frame->function : "", frame->path,
                                    frame->line);
    }
}

void evidence_describe_tools(Finding *finding, const Subject *subject,
                             const RunResult *run_result) {
    const Build *build = &subject->build;
    member_set(&finding->target, subject->target->name);
    member_set(&finding->build, build->version);
    member_set(&finding->library,
               text_equal(build->version, LOCAL_BUILD) ? build_entry_file(build) : "");
    finding->library_size = build_library_size(build);
    member_set(&finding->tool, subject->target->summary);
    const ReferenceTool *validator =
        observation_reference(&run_result->observation, ROLE_VALIDATOR);
    member_set(&finding->validator, validator && !validator->is_subject ? validator->build : "");
    finding->oracle_revision = ORACLE_REVISION;
}

void evidence_describe_fault(Finding *finding, const Fault *fault) {
    member_set(&finding->id, fault->id);
    member_set(&finding->kind, fault->kind);
    member_set(&finding->title, fault->title);
    member_set(&finding->symptom, fault->title);
    member_set(&finding->culprit, fault->culprit);
    finding->rank = fault->rank;
    member_set(&finding->signature, fault->signature);
    member_set(&finding->detail, fault->detail);
    text_list_free(&finding->at_fault);
    text_list_add(&finding->at_fault, fault->tool);
    if (fault->other_tool)
        text_list_add(&finding->at_fault, fault->other_tool);
    wrong_code_describe(finding, fault);
    const ReferenceTool *reference = fault->reference;
    member_set(&finding->reference.role, reference ? reference->role : "");
    member_set(&finding->reference.target, reference ? reference->target : "");
    member_set(&finding->reference.build, reference ? reference->build : "");
}

// The one that covers the fault. With no fault, the first that applied.
static const Suppression *suppression_of(const RunResult *run_result, const Fault *fault) {
    FOR_EACH_FAULT (covered, &run_result->suppressed)
        if (!fault || covered == fault)
            return covered->suppression;
    return NULL;
}

void evidence_describe_baseline(Finding *finding, const Subject *subject,
                                const RunResult *run_result, const Fault *fault) {
    finding_forget_baseline(finding);
    if (!run_result->baseline)
        return;
    const Build *build = &subject->baseline->build;
    const Outcome *outcome = run_result->baseline->observation.tool;
    BaselineRow *row = &finding->baseline;
    finding->on_baseline = fault->on_baseline;
    member_set(&row->build, build->version);
    member_set(&row->library,
               text_equal(build->version, LOCAL_BUILD) ? build_entry_file(build) : "");
    member_set(&row->digest, subject->baseline->digest);
    member_set(&row->verdict, verdict_name(outcome->verdict));
    member_set(&row->message, outcome->message);
}

void evidence_describe(Finding *finding, const Subject *subject, const RunResult *run_result,
                       const Fault *fault) {
    const Observation *seen = &run_result->observation;
    evidence_describe_tools(finding, subject, run_result);
    if (fault) {
        evidence_describe_fault(finding, fault);
        evidence_describe_baseline(finding, subject, run_result, fault);
    }
    const Suppression *suppression = suppression_of(run_result, fault);
    member_set(&finding->suppression, suppression ? suppression->name : "");
    member_set(&finding->suppression_reason, suppression ? suppression->reason : "");
    member_set(&finding->check_note, run_result->problem.text);
    finding->input_valid = seen->input_validity == VALIDITY_VALID;
    member_set(&finding->environment, run_result->settings.environment);
    member_set(&finding->flags, run_result->settings.flags);
    member_set(&finding->verdict, verdict_name(seen->tool->verdict));
    member_set(&finding->message, seen->tool->message);
    member_set(&finding->stage, seen->tool->stage);
    size_t length = strlen(seen->tool->log);
    member_set(&finding->output,
               seen->tool->log + (length > OUTPUT_SHOWN ? length - OUTPUT_SHOWN : 0));
    describe_stack(&finding->stack, seen->tool);
    describe_source_lines(finding, seen->tool);
}

void evidence_add_stock(Finding *finding, const Subject *subject, const RunResult *run_result,
                        const Fault *fault, const char *file, bool with_folders) {
    StockScript script = stock_script(subject, run_result, fault, file);
    Buffer commands = {0};
    stock_script_print(&script, with_folders, &commands);
    member_set(&finding->stock.command, buffer_text(&commands));
    member_set(&finding->stock.result, STOCK_UNCHECKED);
    member_set(&finding->stock.output, "");
    member_set(&finding->stock.stand_in, "");
    member_set(&finding->stock.stand_in_command, "");
    buffer_free(&commands);
    stock_script_free(&script);
}

void evidence_locate_stock(Finding *finding, const Subject *subject, const RunResult *run_result,
                           const Fault *fault) {
    StockScript script = stock_script(subject, run_result, fault, finding->input_name);
    Buffer commands = {0};
    if (stock_script_is_installed(&script))
        stock_script_print(&script, true, &commands);
    member_set(&finding->stock.local_command, buffer_text(&commands));
    buffer_free(&commands);
    stock_script_free(&script);
}

bool evidence_stock_is(const Finding *finding, StockResult result) {
    return text_equal(finding->stock.result, stock_result_name(result));
}

static void set_text(Finding *finding, TextForm form, const char *text, const char *prepare) {
    finding->text_form = form;
    member_set(&finding->text, text);
    member_set(&finding->prepare, prepare);
}

static void add_hex(Finding *finding, const char *extension, Bytes input) {
    Buffer hex = {0};
    for (size_t i = 0; i < input.size; i++) {
        bool ends_line = (i + 1) % HEX_LINE_BYTES == 0 || i + 1 == input.size;
        buffer_printf(&hex, "%02x%s", input.data[i], ends_line ? "\n" : i % 4 == 3 ? " " : "");
    }
    set_text(finding, TEXT_FORM_HEX, buffer_text(&hex),
             path_format("xxd -r -p input.hex > input%s", extension).text);
    buffer_free(&hex);
}

// spirv-as makes one module, so the text of a bundle is cut up first.
static void write_assembling(Bytes input, Buffer *commands) {
    enum { MINOR_VERSION_BYTE = 5 };
    Bundle bundle = bundle_split(input);
    if (bundle.count > 1)
        buffer_append_text(commands, "csplit -s -f part- input.spvasm '/^" ASSEMBLY_MODULE_MARKER
                                     "/' '{*}'\n");
    for (size_t i = 0; i < bundle.count; i++)
        buffer_printf(commands, "%sspirv-as --target-env spv1.%u --preserve-numeric-ids %s -o %s",
                      i ? "\n" : "", bundle.modules[i].data[MINOR_VERSION_BYTE],
                      bundle.count > 1 ? path_format("part-%02zu", i).text : "input.spvasm",
                      i ? "- >> input.spv" : "input.spv");
}

static void add_module_text(Finding *finding, Bytes module) {
    Buffer text = {0};
    Error error;
    if (assembly_exact_text(module, &text)) {
        Buffer commands = {0};
        write_assembling(module, &commands);
        set_text(finding, TEXT_FORM_ASSEMBLY, buffer_text(&text), buffer_text(&commands));
        buffer_free(&commands);
    } else {
        add_hex(finding, ".spv", module);
        if (assembly_from_binary(module, ASSEMBLY_RAW_IDS, &text, &error))
            member_set(&finding->disassembly, buffer_text(&text));
        else
            log_verbose("finding %s has no disassembly: %s", finding->id, error.text);
    }
    buffer_free(&text);
}

static void add_text(Finding *finding, Language language, Bytes input) {
    member_set(&finding->disassembly, "");
    if (input.size > TEXT_SIZE_MAX) {
        set_text(finding, TEXT_FORM_NONE, "", "");
    } else if (language == LANGUAGE_SPIRV) {
        add_module_text(finding, input);
    } else {
        Buffer text = {0};
        buffer_assign(&text, input);
        set_text(finding, TEXT_FORM_SOURCE, buffer_text(&text), "");
        if (!bytes_equal(bytes_of_text(finding->text), input))
            add_hex(finding, input_extension(language, input), input);
        buffer_free(&text);
    }
}

void evidence_take(Finding *finding, const Subject *subject, const RunResult *run_result,
                   const Fault *fault) {
    Bytes input = run_result->observation.input;
    if (input.data != finding->input.data)
        buffer_assign(&finding->input, input);
    Language language = subject->target->language;
    evidence_describe(finding, subject, run_result, fault);
    member_set(&finding->input_name, path_format("input%s", input_extension(language, input)).text);
    finding->reproducibility = REPLAY_UNCHECKED;
    finding->reduced = false;
    finding_clear_builds(finding);
    finding_clear_causes(finding);
    evidence_add_stock(finding, subject, run_result, fault, finding->input_name, false);
    evidence_locate_stock(finding, subject, run_result, fault);
    add_text(finding, language, input);
    title_write(finding);
}

const Fault *evidence_similar_fault(const FaultList *faults, const char *id, const char *kind) {
    const Fault *same = fault_list_find(faults, id);
    FOR_EACH_FAULT (fault, faults)
        if (!same && text_equal(fault->kind, kind))
            return fault;
    return same;
}

const Fault *evidence_fault_in(const Finding *finding, const Subject *subject,
                               const RunResult *run_result) {
    const FaultList *faults = &run_result->faults;
    if (!finding_is_outdated(finding) || !text_equal(finding->build, subject->build.version) ||
        !text_equal(finding->verdict, verdict_name(run_result->observation.tool->verdict)) ||
        evidence_similar_fault(&run_result->suppressed, finding->id, finding->kind))
        return fault_list_find(faults, finding->id);
    // A user's own build may have changed as well, so there the kind must be the same.
    const Fault *similar = evidence_similar_fault(faults, finding->id, finding->kind);
    return similar || !catalog_is_release(finding->build) ? similar : fault_list_first(faults);
}
