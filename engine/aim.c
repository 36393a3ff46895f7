#include "engine/aim.h"

#include "base/memory.h"
#include "harness/builds/baseline.h"
#include "harness/coverage/changed_blocks.h"

#include <stdlib.h>
#include <string.h>

static bool is_named(const CodeFunction *function, const char *const *parts) {
    char *name = library_function_name(function->symbol);
    bool matches = text_contains_any(name, parts);
    free(name);
    return matches;
}

static void choose_goals(Aim *aim, const TextList *focus) {
    const CodeGraph *graph = &aim->graph;
    aim->has_focus = focus->count > 0;
    if (!aim->has_focus)
        memcpy(aim->is_goal, aim->is_changed, graph->block_count);
    for (size_t i = 0; aim->has_focus && i < graph->function_count; i++) {
        const CodeFunction *function = &graph->functions[i];
        memset(aim->is_goal + function->first_block,
               is_named(function, (const char *const *)focus->items), function->block_count);
    }
    for (size_t block = 0; block < graph->block_count; block++)
        aim->goal_count += aim->is_goal[block];
}

static bool compare_with_baseline(Aim *aim, const Subject *subject, Error *error) {
    CodeGraph old;
    if (!code_graph_read(&old, subject->baseline->build.library, subject->target, error))
        return false;
    changed_blocks_find(&aim->graph, &old, aim->is_changed);
    code_graph_free(&old);
    return true;
}

static bool prepare(Aim *aim, const Subject *subject, const TextList *focus, Error *error) {
    if (!code_graph_read(&aim->graph, subject->build.library, subject->target, error) ||
        !shared_memory_create(&aim->memory, aim->graph.block_count + 1, error))
        return false;
    aim->is_reached = aim->memory.data;
    aim->is_changed = memory_zeroed(aim->graph.block_count + 1, sizeof(bool));
    aim->is_goal = memory_zeroed(aim->graph.block_count + 1, sizeof(bool));
    if (subject->baseline && !compare_with_baseline(aim, subject, error))
        return false;
    choose_goals(aim, focus);
    return true;
}

Aim *aim_create(const Subject *subject, const TextList *focus, Error *error) {
    Aim *aim = memory_zeroed(1, sizeof *aim);
    if (prepare(aim, subject, focus, error))
        return aim;
    aim_destroy(aim);
    return NULL;
}

void aim_destroy(Aim *aim) {
    if (!aim)
        return;
    code_graph_free(&aim->graph);
    shared_memory_destroy(&aim->memory);
    free(aim->is_changed);
    free(aim->is_goal);
    free(aim);
}

bool aim_has_function(const Aim *aim, const char *part) {
    for (size_t i = 0; i < aim->graph.function_count; i++) {
        const CodeFunction *function = &aim->graph.functions[i];
        if (aim->is_goal[function->first_block] && is_named(function, (const char *[]){part, NULL}))
            return true;
    }
    return false;
}

uint8_t *aim_distances(const Aim *aim) {
    const CodeGraph *graph = &aim->graph;
    uint8_t *distances = memory_zeroed(graph->block_count + 1, 1);
    uint32_t *queue = memory_zeroed(graph->block_count + 1, sizeof *queue);
    size_t count = 0;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        if (aim->is_goal[block] && !aim->is_reached[block]) {
            distances[block] = 1;
            queue[count++] = block;
        }
    }
    // Backwards, as far as the blocks that have been reached.
    for (size_t next = 0; next < count; next++) {
        uint32_t block = queue[next];
        if (aim->is_reached[block] || distances[block] > AIM_DISTANCE_MAX)
            continue;
        for (size_t i = code_graph_edges_to(graph, block);
             i < graph->edge_count && graph->edges[i].to == block; i++) {
            uint32_t from = graph->edges[i].from;
            if (!distances[from]) {
                distances[from] = distances[block] + 1;
                queue[count++] = from;
            }
        }
    }
    free(queue);
    return distances;
}

bool aim_is_in_reach(const Aim *aim) {
    uint8_t *distances = aim_distances(aim);
    bool is_in_reach = false;
    for (size_t block = 0; !is_in_reach && block < aim->graph.block_count; block++)
        is_in_reach = aim->is_reached[block] && (aim->is_goal[block] || distances[block]);
    free(distances);
    return is_in_reach;
}
