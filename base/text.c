#include "base/text.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void text_copy(char *destination, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    memmove(destination, text, length);
    destination[length] = 0;
}

bool text_equal(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_starts_with_any(const char *text, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (text_starts_with(text, *prefixes))
            return true;
    return false;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

bool text_contains_any(const char *text, const char *const *needles) {
    for (; *needles; needles++)
        if (strstr(text, *needles))
            return true;
    return false;
}

TextLine text_first_line(const char *text) {
    TextLine line;
    TEXT_FORMAT(line.text, "%.*s", (int)strcspn(text, "\n"), text);
    return line;
}

const char *text_next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

void text_list_add(TextList *list, const char *text) {
    list->items = memory_grow(list->items, &list->capacity, list->count + 2, sizeof *list->items);
    list->items[list->count++] = memory_copy_text(text);
    list->items[list->count] = NULL;
}

void text_list_split(TextList *list, const char *text, const char *separators) {
    char *copy = memory_copy_text(text), *rest = NULL;
    for (char *word = strtok_r(copy, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest))
        text_list_add(list, word);
    free(copy);
}

bool text_list_contains(const TextList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i], text))
            return true;
    return false;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void text_list_sort(TextList *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_texts);
}

void text_list_free(TextList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (TextList){0};
}
