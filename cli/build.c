#include "base/log.h"
#include "cli/command.h"
#include "harness/builds/registry.h"

static bool check_name_is_free(const char *name, Error *error) {
    SubjectList builds = {0};
    for (size_t i = 0; i < target_count; i++)
        catalog_installed(target_table[i], &builds);
    bool is_free = true;
    for (size_t i = 0; is_free && i < builds.count; i++)
        if (text_equal(builds.items[i].build.version, name))
            is_free =
                fail(error, "%s is an installed build: delete its folder, %s, to free the name",
                     name, path_parent(path_parent(builds.items[i].build.library).text).text);
    subject_list_free(&builds);
    return is_free;
}

static void print_registered(const char *name, const SubjectList *subjects) {
    printf("Registered %s as", subjects->items->build.origin);
    for (size_t i = 0; i < subjects->count; i++)
        printf("%s %s@%s", i ? "," : "", subjects->items[i].target->name, name);
    puts(".");
    for (const Subject *at = subjects->items; at < subjects->items + subjects->count; at++) {
        Path program;
        if (at->target->options &&
            !build_program(&at->build, at->target->options->programs[0].name, program.text))
            notice("it has no %s, so no stock program will confirm the findings of %s@%s",
                   program.text, at->target->name, name);
    }
}

static bool add(const char *name, const char *path, Error *error) {
    if (!registry_check_name(name, error) || !check_name_is_free(name, error))
        return false;
    SubjectList subjects = {0};
    if (!user_build_open_all(path, &subjects, error) && subjects.count)
        notice("%s", error->text);
    Path earlier = registry_path(name);
    bool added = subjects.count && registry_add(name, subjects.items->build.origin, error);
    if (added && earlier.text[0] && !text_equal(earlier.text, subjects.items->build.origin))
        notice("%s was %s until now", name, earlier.text);
    if (added)
        print_registered(name, &subjects);
    subject_list_free(&subjects);
    return added;
}

static bool forget(const char *name, Error *error) {
    Path path = registry_path(name);
    if ((!path.text[0] && !catalog_is_release(name) && !check_name_is_free(name, error)) ||
        !registry_remove(name, error))
        return false;
    printf("Forgot %s. %s is untouched.\n", name, path.text);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    char *const *words = arguments->operands.items;
    if (text_equal(words[0], "add") && arguments->operands.count == 3)
        return exit_status(add(words[1], words[2], error));
    if (text_equal(words[0], "remove") && arguments->operands.count == 2)
        return exit_status(forget(words[1], error));
    return exit_status(fail(error, "build needs %s", command_build.operands));
}

const Command command_build = {
    .name = "build",
    .operands = "add NAME PATH | remove NAME",
    .summary = "Name a library, an install prefix or a CMake build tree, for TARGET@NAME",
    .options = (const Option[]){OPTION_VERBOSE, {0}},
    .operands_least = 1,
    .operands_most = 3,
    .run = run,
};
