#include "harness/export/test_case.h"

#include "base/printable.h"
#include "harness/input/assembly.h"
#include "harness/input/binary_ir.h"
#include "harness/input/ir_text.h"
#include "oracles/wrong_code/miscompilation.h"
#include "spirv/bundle.h"
#include "spirv/interpreter/inputs.h"

#include <string.h>

enum { HEADER_SIZE = 5 * sizeof(uint32_t), MINOR_VERSION_BYTE = 5 };

unsigned binary_minor_version(Bytes module) {
    return module.data[MINOR_VERSION_BYTE];
}

static bool is_printable(const Buffer *text) {
    Buffer printable = {0};
    buffer_append_printable(&printable, buffer_text(text));
    bool is_same = bytes_equal(buffer_bytes(&printable), buffer_bytes(text));
    buffer_free(&printable);
    return is_same;
}

static bool disassemble(Bytes module, AssemblyStyle style, Buffer *text) {
    Buffer whole = {0};
    Error ignored; // the module then stays binary
    bool done = module.size >= HEADER_SIZE && assembly_from_binary(module, style, &whole, &ignored);
    const char *line = buffer_text(&whole);
    while (*line == ';')
        line = text_next_line(line);
    buffer_assign(text, bytes_of_text(line));
    buffer_free(&whole);
    return done && is_printable(text);
}

static bool assemble(const Buffer *text, Bytes original, bool keeps_ids, Buffer *module) {
    Settings settings = {0};
    Error ignored;
    TEXT_FORMAT(settings.environment, "spv1.%u", binary_minor_version(original));
    if (keeps_ids)
        settings_add_flag(&settings, "--preserve-numeric-ids");
    return assembly_to_binary_with(buffer_bytes(text), &settings, module, &ignored);
}

// With new ids, the text is that of the new module, so it assembles alike with and without
// --preserve-numeric-ids.
static bool pass_through_text(Bytes original, bool keeps_ids, Buffer *text, Buffer *module) {
    return disassemble(original, ASSEMBLY_RAW_IDS, text) &&
           assemble(text, original, keeps_ids, module) &&
           (keeps_ids || (disassemble(buffer_bytes(module), ASSEMBLY_FRIENDLY_NAMES, text) &&
                          assemble(text, original, false, module)));
}

bool module_as_text(Bytes module, Buffer *text) {
    Buffer again = {0};
    bool done = pass_through_text(module, false, text, &again) && again.size == module.size;
    buffer_free(&again);
    return done;
}

// Where a hang is interrupted is a matter of chance, and so is its id.
static const Fault *run_under(TestCase *test, const Settings *settings) {
    test->result =
        observer_run_with(test->observer, buffer_bytes(&test->input), settings, RUN_FULL);
    test->observation = &test->result->observation;
    const FaultList *faults = &test->result->faults;
    bool hangs_again = test->observation->tool->verdict == VERDICT_TIMEOUT &&
                       fault_is(&test->sought, verdict_name(VERDICT_TIMEOUT));
    return hangs_again ? fault_list_first(faults) : fault_list_find(faults, test->sought.id);
}

static bool shows_fault(TestCase *test) {
    test->fault = run_under(test, &test->settings);
    return test->fault != NULL;
}

bool test_case_shows_under(TestCase *test, const Settings *settings) {
    test->fault = NULL;
    return run_under(test, settings) != NULL;
}

static bool try_assembly(TestCase *test, Bytes input, bool keeps_ids) {
    Bundle bundle = target_takes_bundles(observer_subject(test->observer)->target)
                        ? bundle_split(input)
                        : (Bundle){{input}, 1};
    Buffer text = {0}, module = {0};
    buffer_list_free(&test->texts);
    buffer_resize(&test->input, 0);
    test->keeps_ids = keeps_ids;
    bool done = true;
    for (size_t i = 0; done && i < bundle.count; i++) {
        done = pass_through_text(bundle.modules[i], keeps_ids, &text, &module);
        buffer_list_add(&test->texts, buffer_bytes(&text));
        buffer_append(&test->input, module.data, module.size);
    }
    buffer_free(&text);
    buffer_free(&module);
    return done && shows_fault(test);
}

static bool try_source(TestCase *test, Bytes input) {
    Error ignored; // the input then stays binary
    buffer_list_free(&test->texts);
    buffer_assign(&test->input, input);
    if (is_binary_ir(input) &&
        !ir_text_from_binary(observer_subject(test->observer), &test->input, &ignored))
        return false;
    buffer_list_add(&test->texts, buffer_bytes(&test->input));
    return is_printable(&test->input) && shows_fault(test);
}

static bool try_as_it_is(TestCase *test, Bytes input) {
    buffer_list_free(&test->texts);
    buffer_assign(&test->input, input);
    return shows_fault(test);
}

static bool try_forms(TestCase *test, Language language, Bytes input) {
    return (language == LANGUAGE_SPIRV
                ? try_assembly(test, input, false) || try_assembly(test, input, true)
                : try_source(test, input)) ||
           try_as_it_is(test, input);
}

bool test_case_prepare(TestCase *test, Observer *observer, Bytes input, const Settings *settings,
                       const Fault *fault, Error *error) {
    *test = (TestCase){.observer = observer, .settings = *settings, .sought = *fault};
    Language language = observer_subject(observer)->target->language;
    Buffer bare = {0};
    settings_extract(language, input, &(Settings){0}, &bare);
    bool shows = try_forms(test, language, buffer_bytes(&bare)) ||
                 (bare.size != input.size && try_forms(test, language, input));
    buffer_free(&bare);
    return shows || fail(error, "the fault does not show every time, so a test would be flaky");
}

void test_case_free(TestCase *test) {
    buffer_free(&test->input);
    buffer_list_free(&test->texts);
}

void append_comment(Buffer *out, const char *marker, const char *text) {
    Buffer printable = {0};
    buffer_append_printable(&printable, text);
    for (const char *line = buffer_text(&printable); *line; line = text_next_line(line)) {
        int length = (int)strcspn(line, "\n");
        while (length && strchr(" \t", line[length - 1]))
            length--;
        // In C++ a backslash, or its trigraph, would pull the next line into the comment.
        bool would_splice = length && strchr("\\/", line[length - 1]);
        buffer_printf(out, "%s%s%.*s%s\n", marker, length ? " " : "", length, line,
                      would_splice ? " ." : "");
    }
    buffer_free(&printable);
}

static void describe_values(const Miscompilation *miscompilation, Buffer *text) {
    buffer_append_text(text, "When the module reads the words ");
    input_describe(miscompilation->request.options.input, text);
    buffer_append_text(text, ":\n");
    for (size_t i = 0; i < miscompilation->value_count; i++) {
        const WrongValue *value = &miscompilation->values[i];
        buffer_printf(text, "  %s: right %s, wrong %s\n", value->place, value->right, value->wrong);
    }
}

void test_case_describe(const TestCase *test, const char *marker, Buffer *out) {
    const Observation *observation = test->observation;
    const Fault *fault = test->fault;
    Verdict verdict = observation->tool->verdict;
    Buffer text = {0};
    buffer_printf(&text, "%s\nFound by spvhound on %s@%s, as finding %s.\n", fault->title,
                  observation->target, observation->build, test->sought.id);
    if (fault->other_tool)
        buffer_printf(&text, "Either %s or %s is at fault.\n", fault->tool, fault->other_tool);
    else if (!text_equal(fault->tool, observation->target))
        buffer_printf(&text, "The tool at fault is %s.\n", fault->tool);
    if (verdict == VERDICT_ASSERTION || verdict == VERDICT_SANITIZER)
        buffer_printf(&text, "It shows in a build with %s.\n",
                      verdict == VERDICT_ASSERTION ? "assertions" : "sanitizers");
    if (fault->miscompilation)
        describe_values(fault->miscompilation, &text);
    if (!verdict_is_crash(verdict) && !fault_is(fault, KIND_WRONG_CODE))
        buffer_append_text(&text, fault->detail);
    append_comment(out, marker, buffer_text(&text));
    buffer_free(&text);
}
