#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(Bytes left, Bytes right) {
    return left.size == right.size && (!left.size || memcmp(left.data, right.data, left.size) == 0);
}

void buffer_resize(Buffer *buffer, size_t size) {
    buffer->data = memory_grow(buffer->data, &buffer->capacity, size + 1, 1);
    buffer->size = size;
    buffer->data[size] = 0;
}

bool bytes_start_with(Bytes bytes, const char *prefix) {
    size_t length = strlen(prefix);
    return bytes.size >= length && bytes_equal((Bytes){bytes.data, length}, bytes_of_text(prefix));
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    size_t start = buffer->size;
    buffer_resize(buffer, start + size);
    if (size)
        memcpy(buffer->data + start, data, size);
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    size_t start = buffer->size;
    buffer_resize(buffer, start + (size_t)length);
    va_start(arguments, format);
    vsnprintf((char *)buffer->data + start, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void buffer_assign(Buffer *buffer, Bytes bytes) {
    buffer->size = 0;
    buffer_append(buffer, bytes.data, bytes.size);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

void buffer_list_add(BufferList *list, Bytes bytes) {
    Buffer copy = {0};
    buffer_assign(&copy, bytes);
    ARRAY_PUSH(list->items, list->count, list->capacity, copy);
}

void buffer_list_free(BufferList *list) {
    for (size_t i = 0; i < list->count; i++)
        buffer_free(&list->items[i]);
    free(list->items);
    *list = (BufferList){0};
}
