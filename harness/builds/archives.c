#include "harness/builds/archives.h"

#include "base/log.h"
#include "base/process.h"
#include "harness/builds/dependencies.h"
#include "harness/builds/family.h"
#include "harness/builds/link_cache.h"

#include <fcntl.h>
#include <libelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINK_SECONDS = 600, CANNOT_START = 127 };

// The files from which each of a family's libraries is made. None if its archive is missing.
typedef struct {
    const Family *family;
    TextList archives[FAMILY_RECIPES_MAX];
    Path dependency;
} LinkPlan;

bool archive_is_one(const char *path) {
    char magic[9] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool is_read = read(file, magic, sizeof magic - 1) > 0;
    close(file);
    return is_read && (text_equal(magic, "!<arch>\n") || text_equal(magic, "!<thin>\n"));
}

bool archive_defines(const char *path, const char *symbol) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    elf_version(EV_CURRENT);
    Elf *archive = elf_begin(file, ELF_C_READ, NULL);
    const Elf_Arsym *entry = archive ? elf_getarsym(archive, NULL) : NULL;
    while (entry && entry->as_name && !text_equal(entry->as_name, symbol))
        entry++;
    bool defines = entry && entry->as_name;
    elf_end(archive);
    close(file);
    return defines;
}

static void find_archives(const LinkRecipe *recipe, const char *first, const Tree *tree,
                          TextList *archives) {
    for (size_t i = 0; i < RECIPE_ARCHIVES_MAX && recipe->archives[i]; i++) {
        Path found = i == 0 && first ? path_format("%s", first)
                                     : tree_find(&tree->libraries, recipe->archives[i]);
        if (found.text[0])
            text_list_add(archives, found.text);
        else if (i == 0)
            return;
    }
}

// Only the stock program tells which of the machine's libraries the archive was compiled for.
static bool find_dependency(const Target *target, const Build *build, const char *name, Path *found,
                            Error *error) {
    Path program;
    if (!build_program(build, target->options->programs[0].name, program.text))
        return fail(error, "%s: build its program %s too, which tells the %s to link with",
                    build->origin, program.text, name);
    TextList paths = {0};
    bool listed = dependencies_list(program.text, build_search_path(build).text, &paths, error);
    for (size_t i = 0; i < paths.count && !found->text[0]; i++) {
        const char *file = path_name(paths.items[i]);
        if (text_starts_with(file, name) && strchr(".-", file[strlen(name)]))
            *found = path_format("%s", paths.items[i]);
    }
    text_list_free(&paths);
    return listed &&
           (found->text[0] || fail(error, "%s: loads no shared %s; configure it with %s",
                                   program.text, name, family_of(target)->shared_options));
}

static TextList link_command(const LinkPlan *plan, size_t index, const char *folder,
                             const char *output) {
    const LinkRecipe *recipes = plan->family->recipes;
    const char *compiler = getenv("CXX");
    TextList command = {0};
    text_list_split(&command, compiler ? compiler : "", " ");
    if (!command.count)
        text_list_add(&command, "c++");
    // Binding within the library keeps the worker's names from displacing the tool's.
    text_list_split(&command, "-shared -Wl,-Bsymbolic -Wl,-rpath,$ORIGIN -o", " ");
    text_list_add(&command, output);
    text_list_add(&command, path_format("-Wl,-soname,%s", recipes[index].library).text);
    text_list_add(&command, "-Wl,--whole-archive");
    for (size_t i = 0; i < plan->archives[index].count; i++)
        text_list_add(&command, plan->archives[index].items[i]);
    text_list_add(&command, "-Wl,--no-whole-archive");
    for (size_t i = 0; i < index; i++)
        text_list_add(&command, path_join(folder, recipes[i].library).text);
    if (plan->dependency.text[0]) {
        text_list_add(&command, plan->dependency.text);
        text_list_split(&command, "-Xlinker -rpath -Xlinker", " ");
        text_list_add(&command, path_parent(plan->dependency.text).text);
    }
    return command;
}

static bool explain_failure(const LinkPlan *plan, size_t index, const ProcessResult *result,
                            Error *error) {
    const char *output = buffer_text(&result->output);
    const char *remedy =
        result->exit_code == CANNOT_START ? "Install a C++ compiler or name one in CXX"
        : strstr(output, "-fPIC")
            ? "Configure it with -DCMAKE_POSITION_INDEPENDENT_CODE=ON"
            : "Finish its build, and set CXX to its compiler if it uses link-time optimization";
    const char *cause = output;
    while (*text_next_line(cause) &&
           memmem(cause, strcspn(cause, "\n"), "warning:", strlen("warning:")))
        cause = text_next_line(cause);
    return fail(error,
                "%s: cannot link it into a shared library: %.600s. %s, or configure it with %s",
                plan->archives[index].items[0], text_first_line(cause).text, remedy,
                plan->family->shared_options);
}

static bool link_one(const LinkPlan *plan, size_t index, const char *folder, Error *error) {
    Path library = path_join(folder, plan->family->recipes[index].library);
    if (path_exists(library.text))
        return true;
    notice("linking %s", plan->archives[index].items[0]);
    Path draft = path_unfinished(library.text);
    TextList command = link_command(plan, index, folder, draft.text);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = LINK_SECONDS});
    bool linked = result.exit_code == 0 ? rename(draft.text, library.text) == 0 ||
                                              fail_system(error, "write", library.text)
                                        : explain_failure(plan, index, &result, error);
    if (!linked)
        log_verbose("%s", buffer_text(&result.output));
    buffer_free(&result.output);
    text_list_free(&command);
    return linked;
}

// All of a family's libraries share a folder, so that a campaign's helpers are of the same state
// as its subject, whatever is rebuilt meanwhile.
static bool open_cache(const LinkPlan *plan, Path *folder, Error *error) {
    TextList files = {0};
    for (size_t index = 0; index < FAMILY_RECIPES_MAX; index++)
        for (size_t i = 0; i < plan->archives[index].count; i++)
            text_list_add(&files, plan->archives[index].items[i]);
    if (plan->dependency.text[0])
        text_list_add(&files, plan->dependency.text);
    bool opened = link_cache_open(&files, folder, error);
    text_list_free(&files);
    return opened;
}

static bool link_up_to(const LinkPlan *plan, size_t last, Build *build, Error *error) {
    const LinkRecipe *recipes = plan->family->recipes;
    for (size_t index = 0; index <= last; index++)
        if (!plan->archives[index].count)
            return fail(error, "%s: its tree has no %s", build->origin, recipes[index].archives[0]);
    Path folder;
    if (!open_cache(plan, &folder, error))
        return false;
    int writer = link_cache_lock(folder.text);
    folder_remove_unfinished(folder.text);
    bool linked = true;
    for (size_t index = 0; linked && index <= last; index++)
        linked = link_one(plan, index, folder.text, error);
    close(writer);
    TEXT_COPY(build->library, path_join(folder.text, recipes[last].library).text);
    return linked;
}

bool archives_link(const Target *target, const char *archive, const Tree *tree, Build *build,
                   Error *error) {
    LinkPlan plan = {.family = family_of(target)};
    const LinkRecipe *recipes = plan.family->recipes, *own = family_recipe(target);
    for (size_t i = 0; i < FAMILY_RECIPES_MAX; i++)
        find_archives(&recipes[i], &recipes[i] == own ? archive : NULL, tree, &plan.archives[i]);
    bool linked = (!own->dependency ||
                   find_dependency(target, build, own->dependency, &plan.dependency, error)) &&
                  link_up_to(&plan, (size_t)(own - recipes), build, error);
    for (size_t i = 0; i < FAMILY_RECIPES_MAX; i++)
        text_list_free(&plan.archives[i]);
    return linked;
}
