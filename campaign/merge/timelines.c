#include "campaign/merge/timelines.h"

#include <math.h>

static json_t *timelines_of(json_t *shards, const json_t *total) {
    json_t *timelines = json_array(), *shard, *entry;
    const char *id;
    size_t index;
    json_object_foreach (shards, id, shard)
        json_array_foreach (json_object_get(shard, "targets"), index, entry)
            if (field_is(entry, "target", field_text(total, "target")) &&
                field_is(entry, "build", field_text(total, "build")))
                json_array_append(timelines, json_object_get(entry, "timeline"));
    return timelines;
}

static json_t *last_point(const json_t *timeline) {
    return json_array_get(timeline, json_array_size(timeline) - 1);
}

static json_t *longest_of(const json_t *timelines) {
    json_t *longest = NULL, *timeline;
    size_t index;
    json_array_foreach (timelines, index, timeline)
        if (field_real(last_point(timeline), "seconds") >=
            field_real(last_point(longest), "seconds"))
            longest = timeline;
    return longest;
}

static void keep_larger(json_t *point, const json_t *other, const char *key) {
    field_set_count(point, key, (uint64_t)fmax(field_real(point, key), field_real(other, key)));
}

static void add_timeline(json_t *combined, const json_t *timeline) {
    size_t index, next = 0;
    json_t *point, *latest = NULL;
    json_array_foreach (combined, index, point) {
        while (next < json_array_size(timeline) &&
               field_real(json_array_get(timeline, next), "seconds") <=
                   field_real(point, "seconds"))
            latest = json_array_get(timeline, next++);
        field_set_real(point, "cpu_seconds",
                       field_real(point, "cpu_seconds") + field_real(latest, "cpu_seconds"));
        field_set_count(point, "runs", field_count(point, "runs") + field_count(latest, "runs"));
        keep_larger(point, latest, "blocks");
        keep_larger(point, latest, "rules");
    }
}

json_t *timelines_combine(json_t *shards, const json_t *total) {
    json_t *timelines = timelines_of(shards, total), *combined = json_array(), *item;
    const json_t *longest = longest_of(timelines);
    size_t index;
    json_array_foreach (longest, index, item)
        json_array_append_new(combined, json_pack("{s:f}", "seconds", field_real(item, "seconds")));
    json_array_foreach (timelines, index, item)
        add_timeline(combined, item);
    if (json_array_size(combined)) {
        field_set_count(last_point(combined), "blocks", field_count(total, "blocks"));
        field_set_count(last_point(combined), "rules", field_count(total, "rules"));
    }
    json_decref(timelines);
    return combined;
}
