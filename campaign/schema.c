#include "campaign/schema.h"

#include "base/memory.h"
#include "base/printable.h"

#include <stdlib.h>
#include <string.h>

// Lists of every item type have this layout, and are copied to it and back.
typedef SCHEMA_LIST(char) AnyList;

#define FOR_EACH_MEMBER(member, schema)                                                            \
    for (const Member *(member) = (schema)->members;                                               \
         (member) < (schema)->members + (schema)->member_count; (member)++)

static AnyList list_at(const void *place) {
    AnyList list;
    memcpy(&list, place, sizeof list);
    return list;
}

void *schema_list_add(const Schema *schema, void *place) {
    AnyList list = list_at(place);
    list.items = memory_grow(list.items, &list.capacity, list.count + 1, schema->size);
    void *item = list.items + list.count++ * schema->size;
    memcpy(place, &list, sizeof list);
    schema_read(schema, NULL, item);
    return item;
}

void schema_list_free(const Schema *schema, void *place) {
    AnyList list = list_at(place);
    for (size_t i = 0; i < list.count; i++)
        schema_free(schema, list.items + i * schema->size);
    free(list.items);
    memset(place, 0, sizeof list);
}

void member_set(char **member, const char *text) {
    Buffer printable = {0};
    buffer_append_printable(&printable, text);
    free(*member);
    *member = memory_copy_text(buffer_text(&printable));
    buffer_free(&printable);
}

static const char *text_of(const json_t *json) {
    return json_is_string(json) ? json_string_value(json) : "";
}

static void *read_item(const Schema *schema, const json_t *object, void *list) {
    void *item = schema_list_add(schema, list);
    schema_free(schema, item);
    schema_read(schema, object, item);
    return item;
}

static void read_member(const Member *member, json_t *json, void *place) {
    size_t index;
    const char *key;
    json_t *item;
    switch (member->type) {
    case MEMBER_TEXT:
        member_set(place, text_of(json));
        break;
    case MEMBER_COUNT:
        *(uint64_t *)place = json_integer_value(json) > 0 ? (uint64_t)json_integer_value(json) : 0;
        break;
    case MEMBER_FLAG:
        *(bool *)place = json_is_true(json);
        break;
    case MEMBER_ANSWER:
        *(Answer *)place = json_is_true(json)    ? ANSWER_YES
                           : json_is_false(json) ? ANSWER_NO
                                                 : ANSWER_NONE;
        break;
    case MEMBER_ENUM:
        for (unsigned value = 0; member->names[value]; value++)
            if (text_equal(member->names[value], text_of(json)))
                memcpy(place, &value, sizeof value);
        break;
    case MEMBER_TEXTS:
        json_array_foreach (json, index, item) {
            text_list_add(place, text_of(item));
            member_set(&((TextList *)place)->items[index], text_of(item));
        }
        break;
    case MEMBER_STRUCT:
        schema_read(member->schema, json, place);
        break;
    case MEMBER_LIST:
        json_array_foreach (json, index, item)
            read_item(member->schema, item, place);
        break;
    case MEMBER_MAP:
        json_object_foreach (json, key, item) {
            char *value = read_item(member->schema, item, place);
            member_set((char **)(value + member->schema->members->offset), key);
        }
        break;
    }
}

void schema_read(const Schema *schema, const json_t *object, void *value) {
    memset(value, 0, schema->size);
    json_t *unknown = json_is_object(object) ? json_copy((json_t *)object) : json_object();
    FOR_EACH_MEMBER (member, schema) {
        read_member(member, json_object_get(object, member->key), (char *)value + member->offset);
        json_object_del(unknown, member->key);
    }
    *(json_t **)value = unknown;
}

static json_t *write_texts(const TextList *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(array, document_text(texts->items[i]));
    return array;
}

static json_t *write_items(const Member *member, AnyList list) {
    const Schema *schema = member->schema;
    json_t *items = member->type == MEMBER_MAP ? json_object() : json_array();
    for (size_t i = 0; i < list.count; i++) {
        json_t *item = schema_write(schema, list.items + i * schema->size);
        if (member->type == MEMBER_MAP) {
            json_object_set_new(items, field_text(item, schema->members->key), item);
            json_object_del(item, schema->members->key);
        } else {
            json_array_append_new(items, item);
        }
    }
    return items;
}

static json_t *write_member(const Member *member, const void *place) {
    unsigned value;
    switch (member->type) {
    case MEMBER_TEXT:
        return json_string(*(char *const *)place);
    case MEMBER_COUNT:
        return json_integer((json_int_t)(*(const uint64_t *)place));
    case MEMBER_FLAG:
        return json_boolean(*(const bool *)place);
    case MEMBER_ANSWER:
        return *(const Answer *)place ? json_boolean(*(const Answer *)place == ANSWER_YES) : NULL;
    case MEMBER_ENUM:
        memcpy(&value, place, sizeof value);
        return json_string(member->names[value]);
    case MEMBER_TEXTS:
        return write_texts(place);
    case MEMBER_STRUCT:
        return schema_write(member->schema, place);
    default:
        return write_items(member, list_at(place));
    }
}

static bool is_empty(const json_t *json) {
    return !json_string_length(json) && !json_integer_value(json) && !json_is_true(json) &&
           !json_array_size(json) && !json_object_size(json);
}

static void add_member(json_t *object, const Member *member, const void *value) {
    json_t *json = write_member(member, (const char *)value + member->offset);
    if (json && (!(member->tags & TAG_OPTIONAL) || !is_empty(json)))
        json_object_set(object, member->key, json);
    json_decref(json);
}

json_t *schema_write(const Schema *schema, const void *value) {
    json_t *object = json_object();
    FOR_EACH_MEMBER (member, schema)
        add_member(object, member, value);
    json_object_update(object, *(json_t *const *)value);
    return object;
}

json_t *schema_write_tagged(const Schema *schema, const void *value, unsigned tags) {
    json_t *object = json_object();
    FOR_EACH_MEMBER (member, schema)
        if (member->tags & tags)
            add_member(object, member, value);
    return object;
}

static void free_member(const Member *member, void *place) {
    if (member->type == MEMBER_TEXT) {
        free(*(char **)place);
        *(char **)place = NULL;
    } else if (member->type == MEMBER_TEXTS) {
        text_list_free(place);
    } else if (member->type == MEMBER_STRUCT) {
        schema_free(member->schema, place);
    } else if (member->schema) {
        schema_list_free(member->schema, place);
    }
}

void schema_copy(const Schema *schema, void *to, const void *from, unsigned tag, bool has_tag) {
    FOR_EACH_MEMBER (member, schema) {
        if (((member->tags & tag) != 0) != has_tag)
            continue;
        json_t *json = write_member(member, (const char *)from + member->offset);
        free_member(member, (char *)to + member->offset);
        read_member(member, json, (char *)to + member->offset);
        json_decref(json);
    }
}

void schema_free(const Schema *schema, void *value) {
    FOR_EACH_MEMBER (member, schema)
        free_member(member, (char *)value + member->offset);
    json_decref(*(json_t **)value);
    memset(value, 0, schema->size);
}
