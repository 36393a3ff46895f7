#include "tests/campaign/browser/sample.h"

#include "campaign/shard.h"

#include <string.h>

static json_t *parse(const char *fields) {
    Path text = path_format("%s", fields);
    for (char *quote; (quote = strchr(text.text, '\''));)
        *quote = '"';
    json_t *object = json_loads(text.text, 0, NULL);
    cr_assert_not_null(object, "%s", text.text);
    return object;
}

// finding_write() waits for the disk, which ten thousand of them cannot afford.
static void write_file(const char *folder, const char *name, const char *text) {
    FILE *file = fopen(path_join(folder, name).text, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void sample_add(const char *campaign, const char *id, const char *fields) {
    json_t *finding = parse("{'format': 1, 'target': 'opt', 'build': '2026.4', 'kind': 'signal',"
                            "'rank': 1, 'status': 'new', 'hits': 1, 'input_valid': true,"
                            "'input': 'input.ll', 'text_form': 'source', 'text': 'text'}");
    field_set_text(finding, "id", id);
    field_set_text(finding, "title", path_format("Title of %s", id).text);
    json_object_update_new(finding, parse(fields));
    Path folder = path_join(shard_findings_folder(campaign).text, id);
    Error error;
    cr_assert(folder_make(folder.text, &error), "%s", error.text);
    char *text = json_dumps(finding, 0);
    write_file(folder.text, "finding.json", text);
    write_file(folder.text, "input.ll", "text");
    free(text);
    json_decref(finding);
}
