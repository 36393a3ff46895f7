#include "campaign/document.h"

#include "base/memory.h"
#include "base/printable.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DOCUMENT_SIZE_MAX = 256 << 20, LAYOUT = JSON_INDENT(2) | JSON_REAL_PRECISION(12) };

json_t *document_create(void) {
    return json_pack("{s:i}", "format", DOCUMENT_FORMAT);
}

static bool starts_with_key(const char *text, const TextList *keys) {
    size_t length = strcspn(text, "\"");
    for (size_t i = 0; i < keys->count; i++)
        if (*keys->items[i] == *text && strncmp(keys->items[i], text, length) == 0 &&
            !keys->items[i][length])
            return true;
    return false;
}

// In spvhound's own layout each field of the outer object starts a line with this indentation, so
// most of the text need not be parsed. NULL if the text is laid out otherwise.
static json_t *parse_fields(const char *text, const TextList *keys) {
    static const char field_start[] = "\n  \"";
    if (*text != '{' || !text_starts_with(text + 1, field_start))
        return NULL;
    Buffer kept = {0};
    buffer_append_text(&kept, "{");
    const char *at = text + 1;
    for (const char *next; (next = strstr(at + 1, field_start)); at = next)
        if (starts_with_key(at + strlen(field_start), keys))
            buffer_append(&kept, at, (size_t)(next - at));
    buffer_append_text(&kept, at); // the last field has no comma, and closes the object
    json_t *json = json_loadb(buffer_text(&kept), kept.size, 0, NULL);
    buffer_free(&kept);
    return json;
}

DocumentResult document_read(const char *path, json_t **document, Error *error) {
    return document_read_fields(path, NULL, document, error);
}

DocumentResult document_read_fields(const char *path, const TextList *keys, json_t **document,
                                    Error *error) {
    Buffer text = {0};
    *document = NULL;
    if (!file_read(path, DOCUMENT_SIZE_MAX, &text, error)) {
        buffer_free(&text);
        return DOCUMENT_DAMAGED;
    }
    json_error_t syntax;
    size_t mark = text_starts_with(buffer_text(&text), "\xef\xbb\xbf") ? 3 : 0;
    json_t *json = keys ? parse_fields(buffer_text(&text) + mark, keys) : NULL;
    if (!json)
        json = json_loadb(buffer_text(&text) + mark, text.size - mark, 0, &syntax);
    buffer_free(&text);
    uint64_t format = field_count(json, "format");
    if (format == DOCUMENT_FORMAT) {
        *document = json;
        return DOCUMENT_READ;
    }
    if (!json)
        fail(error, "%s: line %d: %s", path, syntax.line, syntax.text);
    else if (!format)
        fail(error, "%s: it has no \"format\" number", path);
    else
        fail(error, "%s: written by a newer spvhound (format %llu; this one reads up to %d)", path,
             (unsigned long long)format, DOCUMENT_FORMAT);
    json_decref(json);
    return format ? DOCUMENT_TOO_NEW : DOCUMENT_DAMAGED;
}

static int append_piece(const char *piece, size_t size, void *buffer) {
    buffer_append(buffer, piece, size);
    return 0;
}

bool document_write(const char *path, const json_t *document, Error *error) {
    Buffer text = {0};
    json_dump_callback(document, append_piece, &text, LAYOUT);
    buffer_append_text(&text, "\n");
    bool written = file_write_durably(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return written;
}

void document_print(const json_t *document, FILE *stream) {
    json_dumpf(document, stream, LAYOUT);
    fputc('\n', stream);
}

const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double field_real(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

uint64_t field_count(const json_t *object, const char *key) {
    json_int_t value = json_integer_value(json_object_get(object, key));
    return value > 0 ? (uint64_t)value : 0;
}

bool field_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

bool field_is(const json_t *object, const char *key, const char *text) {
    return text_equal(field_text(object, key), text);
}

json_t *field_object(json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key)))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

json_t *field_array(json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *document_text(const char *text) {
    Buffer clean = {0};
    buffer_append_printable(&clean, text);
    json_t *string = json_string(buffer_text(&clean));
    buffer_free(&clean);
    return string;
}

void field_set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, document_text(text));
}

void field_set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void field_set_real(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, json_real(isfinite(value) ? round(value * 1e3) / 1e3 : 0));
}

void field_set_flag(json_t *object, const char *key, bool flag) {
    json_object_set_new(object, key, json_boolean(flag));
}

Timestamp document_now(void) {
    Timestamp stamp;
    struct tm parts;
    time_t now = time(NULL);
    strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return stamp;
}

typedef struct {
    int (*compare)(const json_t *, const json_t *);
} Comparison;

static int compare_items(const void *left, const void *right, void *comparison) {
    return ((Comparison *)comparison)->compare(*(json_t *const *)left, *(json_t *const *)right);
}

void document_sort(json_t *array, int (*compare)(const json_t *, const json_t *)) {
    size_t count = json_array_size(array);
    json_t **items = memory_zeroed(count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = json_incref(json_array_get(array, i));
    qsort_r(items, count, sizeof *items, compare_items, &(Comparison){compare});
    for (size_t i = 0; i < count; i++)
        json_array_set_new(array, i, items[i]);
    free(items);
}
