// Maps a struct to a JSON object, by a table of its members.
//
// Such a struct starts with `json_t *unknown`, which keeps the fields that the table lacks. A text
// member is an owned, printable string, and never NULL between schema_read() and schema_free().
#pragma once

#include "base/answer.h"
#include "campaign/document.h"

#include <stddef.h>

typedef enum {
    MEMBER_TEXT,   // char *
    MEMBER_COUNT,  // uint64_t
    MEMBER_FLAG,   // bool
    MEMBER_ANSWER, // Answer, as a flag that is left out if there is none
    MEMBER_ENUM,   // its names are the JSON values; any other value reads as the first
    MEMBER_TEXTS,  // TextList
    MEMBER_STRUCT, // a nested object
    MEMBER_LIST,   // SCHEMA_LIST, as an array
    MEMBER_MAP,    // SCHEMA_LIST, as an object; each item's first member is its key
} MemberType;

#define SCHEMA_LIST(Item)                                                                          \
    struct {                                                                                       \
        Item *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// An optional member is left out when it is empty. The other tags are the table's own.
enum { TAG_OPTIONAL = 1, TAG_FIRST_FREE = 2 };

typedef struct Schema Schema;

typedef struct {
    const char *key;
    size_t offset;
    MemberType type;
    unsigned tags;
    const char *const *names; // of an enum, ending with NULL
    const Schema *schema;     // of a nested struct, or of the items
} Member;

struct Schema {
    size_t size;
    const Member *members;
    size_t member_count;
};

// Fills a struct that holds nothing. Absent fields are empty, and so is all if `object` is NULL.
void schema_read(const Schema *schema, const json_t *object, void *value);
json_t *schema_write(const Schema *schema, const void *value);
// Only the members that have one of the tags.
json_t *schema_write_tagged(const Schema *schema, const void *value, unsigned tags);
// Copies the members that have the tag, or with `!has_tag` those that lack it.
void schema_copy(const Schema *schema, void *to, const void *from, unsigned tag, bool has_tag);
// Leaves it zero. A struct that is zero already may be freed too.
void schema_free(const Schema *schema, void *value);

// Appends an empty item to a SCHEMA_LIST.
void *schema_list_add(const Schema *schema, void *list);
void schema_list_free(const Schema *schema, void *list);

// Stores a printable copy in a text member. `text` may be the member itself.
void member_set(char **member, const char *text);
