#include "campaign/findings/reproducer.h"

#include "base/log.h"
#include "campaign/findings/lookup.h"
#include "campaign/findings/own_build.h"
#include "campaign/findings/store.h"
#include "harness/builds/baseline.h"
#include "harness/input/assembly.h"
#include "harness/options/parse.h"
#include "harness/targets/shared/spirv_tools.h"
#include "spirv/bundle.h"
#include "spirv/module.h"

#include <string.h>

// A finding's input is taken byte for byte, whatever it looks like.
static bool open_finding(const char *folder, Reproducer *reproducer, Error *error) {
    Finding finding;
    if (!path_exists(path_join(folder, "finding.json").text))
        return fail(error, "%s: a folder, and not a finding's: it has no finding.json", folder);
    if (finding_read(folder, &finding, error) != DOCUMENT_READ)
        return false;
    const Target *target = catalog_target(finding.target);
    *reproducer = (Reproducer){.path = path_join(folder, finding.input_name),
                               .input = {.bytes = finding.input, .recognized = true},
                               .is_finding = true,
                               .finding = finding};
    reproducer->finding.input = (Buffer){0};
    if (!target)
        return fail(error, "%s: its target %s is unknown", folder, finding.target);
    reproducer->input.language = target->language;
    return true;
}

bool reproducer_open(const char *name, Reproducer *reproducer, Error *error) {
    *reproducer = (Reproducer){0};
    Path folder;
    if (!lookup_finding(name, &folder, error))
        return false;
    if (folder.text[0])
        return open_finding(folder.text, reproducer, error);
    if (text_starts_with(path_name(name), "input.") &&
        open_finding(path_parent(name).text, reproducer, error) &&
        text_equal(path_name(reproducer->path.text), path_name(name)))
        return true;
    reproducer_close(reproducer);
    reproducer->path = path_format("%s", name);
    return input_read(name, &reproducer->input, error);
}

void reproducer_close(Reproducer *reproducer) {
    input_free(&reproducer->input);
    finding_free(&reproducer->finding);
    reproducer->is_finding = false;
}

bool choice_is_one_subject(const Choice *choice) {
    return choice->target || (choice->library && !path_is_folder(choice->library));
}

bool choice_subject(const Choice *choice, Subject *subject, Error *error) {
    if (!choice->library)
        return catalog_find(choice->target, subject, error);
    const Target *target = choice->target ? catalog_target(choice->target) : NULL;
    if (choice->target && !target)
        return strchr(choice->target, '@')
                   ? fail(error, "%s: --lib is the build, so name the target alone", choice->target)
                   : catalog_find(choice->target, subject, error);
    return user_build_open(target, choice->library, subject, error);
}

static Flavour flavour_of(const Input *input) {
    bool is_kernel = false;
    if (input->language == LANGUAGE_SPIRV_TEXT) {
        is_kernel = strstr(buffer_text(&input->bytes), "OpCapability Kernel") != NULL;
    } else if (input->language == LANGUAGE_SPIRV) {
        Module module = {0};
        module_parse(&module, buffer_bytes(&input->bytes));
        FOR_EACH_INSTRUCTION (instruction, &module)
            is_kernel |= instruction->opcode == SpvOpCapability &&
                         instruction_operand(instruction, 0) == SpvCapabilityKernel;
        module_free(&module);
    } else {
        return FLAVOUR_ANY;
    }
    return is_kernel ? FLAVOUR_KERNEL : FLAVOUR_SHADER;
}

static bool has_other_modules(const Choice *choice) {
    return choice->other_modules && choice->other_modules->count > 0;
}

static bool is_bundle(const Input *input) {
    return input->language == LANGUAGE_SPIRV
               ? bundle_split(buffer_bytes(&input->bytes)).count > 1
               : strstr(buffer_text(&input->bytes), ASSEMBLY_NEXT_MODULE) != NULL;
}

static bool suits(const Target *target, const Input *input, Flavour flavour, const Choice *choice) {
    Settings settings;
    Error ignored;
    bool reads_it = target->language == input->language ||
                    (target->language == LANGUAGE_SPIRV && input->language == LANGUAGE_SPIRV_TEXT);
    bool has_several = has_other_modules(choice) || is_bundle(input);
    return !target->internal && !target->must_be_named && reads_it &&
           (!has_several || target_takes_bundles(target)) &&
           (!flavour || !target->mix.flavour || target->mix.flavour == flavour) &&
           (!choice->flags || options_parse_text(target, choice->flags, &settings, &ignored));
}

// The target's newest build, or its build in the folder that --lib names.
static UserBuildState find_build(const Target *target, const Choice *choice, Subject *subject,
                                 Error *error) {
    if (choice->library)
        return user_build_look_up(target, choice->library, subject, error);
    return catalog_newest(target, subject, error) ? USER_BUILD_READY : USER_BUILD_ABSENT;
}

static bool add_suitable(const Reproducer *reproducer, const Choice *choice, SubjectList *subjects,
                         Error *error) {
    Flavour flavour = flavour_of(&reproducer->input);
    fail(error, "no target reads %s%s", language_name(reproducer->input.language),
         choice->flags ? " and has all of these passes or flags" : "");
    // Backwards, since the table is sorted by name and the validator should come first.
    for (size_t i = target_count; i-- > 0;) {
        Subject subject;
        if (!suits(target_table[i], &reproducer->input, flavour, choice))
            continue;
        UserBuildState state = find_build(target_table[i], choice, &subject, error);
        if (state == USER_BUILD_UNUSABLE)
            return false;
        if (state == USER_BUILD_READY)
            subject_list_add(subjects, &subject);
        else
            log_verbose("%s", error->text);
    }
    return subjects->count > 0 || fail(error, "%s: %s", reproducer->path.text, error->text);
}

// One library may serve targets of several languages, as the translator does. NULL if its usual
// target reads the input, or none does.
static const char *other_target_in(const char *library, const Input *input) {
    Subject subject;
    Error ignored;
    if (!user_build_open(NULL, library, &subject, &ignored) ||
        input_is_convertible(input->language, subject.target->language))
        return NULL;
    for (size_t i = 0; i < target_count; i++)
        if (!target_table[i]->internal && target_table[i]->language == input->language &&
            user_build_open(target_table[i], library, &subject, &ignored))
            return target_table[i]->name;
    return NULL;
}

static bool find_own_build(const Reproducer *reproducer, const Choice *choice, Subject *subject,
                           Error *error) {
    const Finding *finding = &reproducer->finding;
    Path folder = path_parent(reproducer->path.text);
    return finding_own_build(finding, folder.text, choice->is_strict, subject, error) ||
           fail(error, "%s: %s%s", folder.text, error->text,
                text_equal(finding->build, LOCAL_BUILD) ? "" : " (--target names another build)");
}

static bool add_subjects(const Reproducer *reproducer, const Choice *choice, SubjectList *subjects,
                         Error *error) {
    Choice chosen = *choice;
    if (!chosen.target && !reproducer->is_finding && !choice_is_one_subject(choice))
        return add_suitable(reproducer, choice, subjects, error);
    if (!chosen.target && chosen.library)
        chosen.target = reproducer->is_finding
                            ? reproducer->finding.target
                            : other_target_in(chosen.library, &reproducer->input);
    Subject subject;
    bool found = chosen.target || chosen.library
                     ? choice_subject(&chosen, &subject, error)
                     : find_own_build(reproducer, choice, &subject, error);
    if (found && reproducer->is_finding)
        notice_library(&subject);
    if (found)
        subject_list_add(subjects, &subject);
    return found;
}

static bool add_baseline(const Reproducer *reproducer, const Choice *choice, Subject *subject,
                         Error *error) {
    if (choice->baseline)
        return baseline_choose(subject, choice->baseline, error);
    const Finding *finding = &reproducer->finding;
    if (!reproducer->is_finding || !finding_needs_baseline(finding) ||
        !text_equal(finding->target, subject->target->name))
        return true;
    Path folder = path_parent(reproducer->path.text);
    return finding_own_baseline(finding, folder.text, choice->is_strict, subject, error) ||
           fail(error, "%s: it is a difference from a baseline, which --baseline names: %s",
                folder.text, error->text);
}

bool reproducer_subjects(const Reproducer *reproducer, const Choice *choice, SubjectList *subjects,
                         Error *error) {
    bool done = add_subjects(reproducer, choice, subjects, error);
    for (size_t i = 0; done && i < subjects->count; i++)
        done = add_baseline(reproducer, choice, &subjects->items[i], error);
    return done;
}

static bool add_other_modules(const Target *target, const TextList *paths, Input *input,
                              Error *error) {
    if (!target_takes_bundles(target))
        return fail(error, "%s takes one input, so --with is not for it", target->name);
    bool added = true;
    for (size_t i = 0; added && i < paths->count; i++) {
        Input other;
        if (!input_read(paths->items[i], &other, error))
            return false;
        added = input_convert(&other, target->language, paths->items[i], error);
        if (added && other.note[0])
            notice("%s: %s", paths->items[i], other.note);
        added = added && (bundle_append(&input->bytes, buffer_bytes(&other.bytes)) ||
                          fail(error,
                               "%s: cannot join the modules before it: there may be %d, each "
                               "with its header and none cut short",
                               paths->items[i], BUNDLE_MAX));
        input_free(&other);
    }
    input->rewritten = true;
    return added;
}

bool reproducer_prepare(const Reproducer *reproducer, const Subject *subject, const Choice *choice,
                        Input *input, Settings *settings, Error *error) {
    const Target *target = subject->target;
    *input = reproducer->input;
    input->bytes = (Buffer){0};
    buffer_assign(&input->bytes, buffer_bytes(&reproducer->input.bytes));
    if (!input_convert(input, target->language, reproducer->path.text, error) ||
        (has_other_modules(choice) &&
         !add_other_modules(target, choice->other_modules, input, error)))
        return false;
    settings_extract(target->language, buffer_bytes(&input->bytes), settings, NULL);
    if (choice->environment) {
        if (*choice->environment && !spirv_environment_is_known(choice->environment))
            return fail(error,
                        "unknown environment '%s': spell it as spirv-val's --target-env does",
                        choice->environment);
        TEXT_COPY(settings->environment, choice->environment);
    }
    return !choice->flags || options_parse_text(target, choice->flags, settings, error);
}

const Fault *reproducer_fault(const Reproducer *reproducer, const Subject *subject,
                              const RunResult *run_result) {
    const Fault *own = reproducer->is_finding
                           ? evidence_fault_in(&reproducer->finding, subject, run_result)
                           : NULL;
    return own ? own : fault_list_first(&run_result->faults);
}
