// Byte strings: a borrowed view and a growing, owned buffer.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// Zero is an empty buffer. Its bytes are word-aligned and always followed by a NUL.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

Bytes bytes_of_text(const char *text);
bool bytes_equal(Bytes left, Bytes right);
bool bytes_start_with(Bytes bytes, const char *prefix);

void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
// `bytes` must not point into the buffer.
void buffer_assign(Buffer *buffer, Bytes bytes);
// Bytes gained by growing are left for the caller to fill.
void buffer_resize(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

Bytes buffer_bytes(const Buffer *buffer);
const char *buffer_text(const Buffer *buffer);

// An owned list of copies. Zero is empty.
typedef struct {
    Buffer *items;
    size_t count;
    size_t capacity;
} BufferList;

void buffer_list_add(BufferList *list, Bytes bytes);
void buffer_list_free(BufferList *list);
