#include "campaign/findings/builds_table.h"

#include "base/log.h"
#include "base/memory.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/own_build.h"

#include <stdlib.h>

// What a row says about the fault.
typedef enum { ROW_FAULTY, ROW_SOUND, ROW_SUPPRESSED, ROW_UNDECIDED } RowState;

static SubjectList builds_beside(const Subject *subject) {
    SubjectList builds = {0};
    catalog_builds(subject->target, &builds);
    if (text_equal(subject->build.version, LOCAL_BUILD))
        subject_list_add(&builds, subject);
    return builds;
}

static void add_remark(BuildRow *row, const char *remark) {
    member_set(&row->detail,
               path_format("(%s)%s%s", remark, *row->detail ? " " : "", row->detail).text);
}

static RowState fill_row(BuildRow *row, const Finding *result) {
    bool has_fault = *result->id, has_run = has_fault || !*result->check_note;
    const char *fault = *result->symptom ? result->symptom : result->title;
    const char *detail = has_fault ? fault : has_run ? result->message : result->check_note;
    member_set(&row->build, result->build);
    member_set(&row->result, has_fault ? result->kind : has_run ? result->verdict : RESULT_NOT_RUN);
    member_set(&row->detail, text_first_line(detail).text);
    member_set(&row->verdict, result->verdict);
    member_set(&row->id, result->id);
    if (has_fault || !has_run)
        return has_fault ? ROW_FAULTY : ROW_UNDECIDED;
    if (*result->suppression) {
        add_remark(row, path_format("suppressed: %s", result->suppression).text);
        return ROW_SUPPRESSED;
    }
    return text_equal(row->result, verdict_name(VERDICT_UNSUPPORTED)) ||
                   text_equal(row->result, verdict_name(VERDICT_GATED))
               ? ROW_UNDECIDED
               : ROW_SOUND;
}

static Finding run_on_build(ToolCache *tools, const Subject *build, const Finding *finding,
                            Bytes input) {
    Settings settings;
    TEXT_COPY(settings.environment, finding->environment);
    TEXT_COPY(settings.flags, finding->flags);
    Finding result = finding_create();
    Error error;
    Observer *observer = tool_cache_observer(tools, build, &error);
    if (observer) {
        const RunResult *run_result = observer_run_with(observer, input, &settings, RUN_FULL);
        const Fault *same = fault_list_find(&run_result->faults, finding->id);
        evidence_describe(&result, build, run_result,
                          same ? same : fault_list_first(&run_result->faults));
    } else {
        member_set(&result.build, build->build.version);
        member_set(&result.check_note, error.text);
    }
    if (*result.check_note)
        log_verbose("%s@%s: %s", build->target->name, result.build, result.check_note);
    return result;
}

static bool has_result(const Finding *finding, const char *result) {
    for (size_t i = 0; i < finding->builds.count; i++)
        if (text_equal(finding->builds.items[i].result, result))
            return true;
    return false;
}

// SPIRV-Tools' words for an opcode or an enumerant that is newer than the build.
static bool cannot_parse(const BuildRow *row) {
    return text_starts_with(row->detail, "Invalid ") &&
           TEXT_CONTAINS_ANY(row->detail, " operand: ", "opcode", "Opcode", "Invalid capability");
}

static Path describe_change(const BuildRow *older, const BuildRow *newer, bool by_verdict) {
    Path range = path_format("change lies between %s and %s", older->build, newer->build);
    if (by_verdict)
        return path_format("the %s, from %s to %s", range.text, older->verdict, newer->verdict);
    if (*older->id)
        return path_format("fixed since %s. The %s", newer->build, range.text);
    if (cannot_parse(older))
        return path_format("regression since %s, or as old as a feature that %s lacks. The %s",
                           newer->build, older->build, range.text);
    return path_format("regression since %s. The %s", newer->build, range.text);
}

// The newest change between two releases. A disagreement is charged to one build of those that
// behave alike, and either side may be right, so there the tools' own verdicts are compared.
static Path conclude(const Finding *finding, const RowState *states) {
    bool by_verdict = true;
    for (size_t i = 0; i < finding->builds.count; i++)
        by_verdict &= states[i] != ROW_FAULTY;
    by_verdict |= has_result(finding, KIND_VERSIONS_DISAGREE);
    const BuildRow *newer = NULL;
    for (size_t i = 0; i < finding->builds.count; i++) {
        const BuildRow *row = &finding->builds.items[i];
        if (states[i] == ROW_UNDECIDED || (states[i] == ROW_SUPPRESSED && !by_verdict) ||
            !catalog_is_release(row->build))
            continue;
        if (newer &&
            (by_verdict ? !text_equal(row->verdict, newer->verdict) : !*row->id != !*newer->id))
            return describe_change(row, newer, by_verdict);
        newer = row;
    }
    return (Path){""};
}

void builds_table_add(Finding *finding, ToolCache *tools, const Subject *subject, Bytes input) {
    SubjectList builds = builds_beside(subject);
    RowState *states = memory_zeroed(builds.count, sizeof *states);
    finding_clear_builds(finding);
    for (size_t i = 0; i < builds.count; i++) {
        bool is_own = subject_equal(&builds.items[i], subject);
        Finding other =
            is_own ? (Finding){0} : run_on_build(tools, &builds.items[i], finding, input);
        states[i] = fill_row(finding_add_build(finding), is_own ? finding : &other);
        finding_free(&other);
    }
    const char *assertion = verdict_name(VERDICT_ASSERTION);
    bool any_asserts = has_result(finding, assertion);
    for (size_t i = 0; any_asserts && i < builds.count; i++) {
        if (states[i] != ROW_FAULTY && build_cannot_assert(&builds.items[i], assertion)) {
            add_remark(&finding->builds.items[i], "no assertions in this build");
            states[i] = ROW_UNDECIDED;
        }
    }
    member_set(&finding->builds_conclusion, conclude(finding, states).text);
    free(states);
    subject_list_free(&builds);
}

bool builds_table_is_current(const Finding *finding, const Subject *subject) {
    SubjectList builds = builds_beside(subject);
    bool is_current = finding->builds.count == builds.count && !has_result(finding, RESULT_NOT_RUN);
    for (size_t i = 0; is_current && i < builds.count; i++)
        is_current = text_equal(finding->builds.items[i].build, builds.items[i].build.version);
    subject_list_free(&builds);
    return is_current;
}
