// JSON files. Each has a format number, and each is written whole or not at all.
#pragma once

#include "base/files.h"

#include <jansson.h>

// Raise it only for a change that an older spvhound would misread, and migrate in document_read.
enum { DOCUMENT_FORMAT = 1 };

typedef enum { DOCUMENT_READ, DOCUMENT_DAMAGED, DOCUMENT_TOO_NEW } DocumentResult;

// An object that holds the format number.
json_t *document_create(void);
DocumentResult document_read(const char *path, json_t **document, Error *error);
// The result may lack the fields that `keys` does not name, unless that is NULL.
DocumentResult document_read_fields(const char *path, const TextList *keys, json_t **document,
                                    Error *error);
bool document_write(const char *path, const json_t *document, Error *error);
void document_print(const json_t *document, FILE *stream);

// An absent field, or one of another type, reads as "", 0 or false.
const char *field_text(const json_t *object, const char *key);
double field_real(const json_t *object, const char *key);
uint64_t field_count(const json_t *object, const char *key);
bool field_flag(const json_t *object, const char *key);
bool field_is(const json_t *object, const char *key, const char *text);
// The object or array under `key`, which is added if absent.
json_t *field_object(json_t *object, const char *key);
json_t *field_array(json_t *object, const char *key);

// A JSON string of the text, made printable: see base/printable.h.
json_t *document_text(const char *text);
void field_set_text(json_t *object, const char *key, const char *text);
void field_set_count(json_t *object, const char *key, uint64_t count);
// To three decimals.
void field_set_real(json_t *object, const char *key, double value);
void field_set_flag(json_t *object, const char *key, bool flag);

typedef struct {
    char text[32];
} Timestamp;

// As in "2026-01-31T23:59:59Z".
Timestamp document_now(void);

void document_sort(json_t *array, int (*compare)(const json_t *, const json_t *));
