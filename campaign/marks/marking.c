#include "campaign/marks/marking.h"

#include "base/clock.h"
#include "campaign/marks/mark_file.h"
#include "campaign/marks/marks.h"

#include <string.h>

static bool check_url(const char *url, Error *error) {
    const char *rest = text_starts_with(url, "https://")  ? url + strlen("https://")
                       : text_starts_with(url, "http://") ? url + strlen("http://")
                                                          : "";
    bool is_plain = *rest && *rest != '/';
    for (const unsigned char *at = (const unsigned char *)rest; *at; at++)
        is_plain &= *at > ' ' && *at != 0x7f;
    return is_plain ||
           fail(error, "'%s' is not an http or https address; other words can go in --note", url);
}

static bool check_original(const GroupList *groups, const Group *group, const Group *original,
                           Error *error) {
    const char *id = group->leader->id;
    if (original == group)
        return fail(error, "%s cannot be a duplicate of itself%s", id,
                    group->count > 1 ? ", or of another finding in its own group" : "");
    for (const Group *at = original; at;
         at = group_list_find(groups, at->leader->mark.duplicate_of))
        if (at == group)
            return fail(error,
                        "%s cannot be a duplicate of %s, whose mark leads back to it; mark that "
                        "open first",
                        id, original->leader->id);
    return true;
}

// The clock in microseconds, but past every mark in the folder, whatever clock made that.
static uint64_t next_order(const char *folder) {
    json_t *records = mark_files_read(folder);
    uint64_t latest = field_count(json_array_get(records, 0), "order");
    uint64_t now = (uint64_t)(clock_seconds(CLOCK_REALTIME) * 1e6);
    json_decref(records);
    return now > latest ? now : latest + 1;
}

static void set_if_given(json_t *record, const char *key, const char *text) {
    if (*text)
        field_set_text(record, key, text);
}

bool marking_add(const char *folder, const GroupList *groups, const Group *group,
                 const MarkRequest *request, Error *error) {
    if ((text_equal(request->state, MARK_FILED) && !check_url(request->url, error)) ||
        !check_original(groups, group, request->original, error))
        return false;
    json_t *record = document_create();
    field_set_text(record, "state", request->state);
    set_if_given(record, "url", request->url);
    set_if_given(record, "duplicate_of", request->original ? request->original->leader->id : "");
    set_if_given(record, "note", request->note);
    field_set_text(record, "time", document_now().text);
    field_set_count(record, "order", next_order(folder));
    set_if_given(record, "undone_fix", marks_undone_fix(group));
    FOR_EACH_MEMBER_OF (member, group)
        json_array_append_new(field_array(record, "findings"), document_text(member->id));
    bool written = mark_file_write(folder, record, error);
    json_decref(record);
    return written;
}
