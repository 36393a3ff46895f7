#include "harness/builds/subject.h"

#include "base/memory.h"
#include "harness/builds/resources.h"

#include <stdlib.h>

Path subject_shim(const Subject *subject) {
    const char *shim = subject->target->shim;
    return shim ? resource_path(shim) : path_format("%s", subject->build.adapter);
}

const char *subject_name(const Subject *subject, char name[SUBJECT_NAME_MAX]) {
    snprintf(name, SUBJECT_NAME_MAX, "%s@%s", subject->target->name, subject->build.version);
    return name;
}

bool subject_equal(const Subject *left, const Subject *right) {
    return left->target == right->target && text_equal(left->build.version, right->build.version) &&
           text_equal(build_entry_file(&left->build), build_entry_file(&right->build));
}

void subject_list_add(SubjectList *list, const Subject *subject) {
    ARRAY_PUSH(list->items, list->count, list->capacity, *subject);
}

void subject_list_free(SubjectList *list) {
    free(list->items);
    *list = (SubjectList){0};
}
