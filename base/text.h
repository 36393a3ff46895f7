// Helpers for NUL-terminated text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Both cut what does not fit into the array.
#define TEXT_FORMAT(array, ...) ((void)snprintf((array), sizeof(array), __VA_ARGS__))
#define TEXT_COPY(array, text) text_copy((array), sizeof(array), (text))

void text_copy(char *destination, size_t capacity, const char *text);
bool text_equal(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
// `prefixes` ends with NULL.
bool text_starts_with_any(const char *text, const char *const *prefixes);
bool text_ends_with(const char *text, const char *suffix);
// `needles` ends with NULL.
bool text_contains_any(const char *text, const char *const *needles);
#define TEXT_CONTAINS_ANY(text, ...)                                                               \
    text_contains_any((text), (const char *const[]){__VA_ARGS__, NULL})
// After the next line feed, or else the end of the text.
const char *text_next_line(const char *text);

typedef struct {
    char text[4096];
} TextLine;

// The text up to its first line feed, cut if it does not fit.
TextLine text_first_line(const char *text);

// An owned list of strings. Zero is empty, and items[count] is NULL once anything was added.
typedef struct {
    char **items;
    size_t count;
    size_t capacity;
} TextList;

void text_list_add(TextList *list, const char *text);
// Adds each non-empty run of characters between `separators`.
void text_list_split(TextList *list, const char *text, const char *separators);
bool text_list_contains(const TextList *list, const char *text);
void text_list_sort(TextList *list);
void text_list_free(TextList *list);
