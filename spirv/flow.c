#include "spirv/flow.h"

#include "spirv/layout.h"
#include "spirv/operands.h"

// A reachable block in Lengauer and Tarjan's algorithm. Nodes are stored in depth-first order, so
// comparing their addresses compares their numbers.
typedef struct Node Node;
struct Node {
    Block *block;
    size_t successors_seen;
    Node *parent;
    Node *semidominator;
    Node *ancestor;
    Node *best; // has the lowest semidominator on the path to `ancestor`
    Node *dominator;
    Node *bucket;
    Node *next_in_bucket;
    Node *below; // the way back down, during path compression
};

static void find_blocks(Module *module, Instruction *function, Flow *flow) {
    Instruction *entry = function_entry(function);
    if (!entry)
        return;
    Instruction *end = function_end(entry)->next;
    for (Instruction *instruction = entry; instruction != end; instruction = instruction->next)
        flow->block_count += instruction->opcode == SpvOpLabel;
    flow->blocks = ARENA_ARRAY(&module->arena, Block, flow->block_count);

    Block *block = flow->blocks;
    for (Instruction *instruction = entry; instruction != end; instruction = instruction->next) {
        if (instruction->opcode == SpvOpLabel) {
            block += instruction != entry;
            block->label = instruction;
            id_map_put(&flow->by_label, instruction_result(instruction), block);
        } else if (instruction->opcode == SpvOpSelectionMerge ||
                   instruction->opcode == SpvOpLoopMerge) {
            block->merge = instruction;
        }
        if (instruction->opcode != SpvOpFunctionEnd &&
            !(block->last && opcode_ends_block(block->last->opcode)))
            block->last = instruction;
    }
}

static void find_edges(Module *module, const Flow *flow) {
    Block **latest_source = ARENA_ARRAY(&module->arena, Block *, flow->block_count);
    Block *end = flow->blocks + flow->block_count;
    for (Block *block = flow->blocks; block < end; block++) {
        if (!opcode_ends_block(block->last->opcode))
            continue;
        block->successors = ARENA_ARRAY(&module->arena, Block *, block->last->count);
        FOR_EACH_USE (use, module, block->last) {
            Block *target = flow_block(flow, block->last->operands[use.index]);
            if (!target || latest_source[target - flow->blocks] == block)
                continue;
            latest_source[target - flow->blocks] = block;
            block->successors[block->successor_count++] = target;
            target->predecessor_count++;
        }
    }
    for (Block *block = flow->blocks; block < end; block++) {
        block->predecessors = ARENA_ARRAY(&module->arena, Block *, block->predecessor_count);
        block->predecessor_count = 0;
    }
    for (Block *block = flow->blocks; block < end; block++) {
        for (size_t i = 0; i < block->successor_count; i++) {
            Block *target = block->successors[i];
            target->predecessors[target->predecessor_count++] = block;
        }
    }
}

static Node *visit(Node *nodes, size_t position, Block *block, Node *parent) {
    Node *node = &nodes[position];
    *node = (Node){.block = block, .parent = parent, .semidominator = node, .best = node};
    block->reachable = true;
    block->search_position = position;
    return node;
}

static size_t search_depth_first(const Flow *flow, Node *nodes) {
    size_t count = 0;
    for (Node *node = visit(nodes, count++, flow->blocks, NULL); node;) {
        if (node->successors_seen == node->block->successor_count) {
            node = node->parent;
            continue;
        }
        Block *successor = node->block->successors[node->successors_seen++];
        if (!successor->reachable)
            node = visit(nodes, count++, successor, node);
    }
    return count;
}

static Node *lowest_on_path(Node *start) {
    Node *node = start;
    for (; node->ancestor && node->ancestor->ancestor; node = node->ancestor)
        node->ancestor->below = node;
    while (node != start) {
        Node *below = node->below;
        if (node->best->semidominator < below->best->semidominator)
            below->best = node->best;
        below->ancestor = node->ancestor;
        node = below;
    }
    return start->best;
}

static void find_dominators(Node *nodes, size_t count) {
    for (Node *node = nodes + count - 1; node > nodes; node--) {
        for (size_t i = 0; i < node->block->predecessor_count; i++) {
            const Block *predecessor = node->block->predecessors[i];
            if (!predecessor->reachable)
                continue;
            Node *candidate = lowest_on_path(&nodes[predecessor->search_position])->semidominator;
            if (candidate < node->semidominator)
                node->semidominator = candidate;
        }
        node->next_in_bucket = node->semidominator->bucket;
        node->semidominator->bucket = node;
        node->ancestor = node->parent;
        for (Node *waiting = node->parent->bucket; waiting; waiting = waiting->next_in_bucket) {
            Node *lowest = lowest_on_path(waiting);
            waiting->dominator =
                lowest->semidominator < waiting->semidominator ? lowest : node->parent;
        }
        node->parent->bucket = NULL;
    }
    for (Node *node = nodes + 1; node < nodes + count; node++) {
        if (node->dominator != node->semidominator)
            node->dominator = node->dominator->dominator;
        node->block->dominator = node->dominator->block;
    }
}

Flow flow_analyse(Module *module, Instruction *function) {
    Flow flow = {.by_label = module_id_map(module)};
    find_blocks(module, function, &flow);
    if (flow.block_count == 0)
        return flow;
    find_edges(module, &flow);
    Node *nodes = ARENA_ARRAY(&module->arena, Node, flow.block_count);
    size_t count = search_depth_first(&flow, nodes);
    find_dominators(nodes, count);
    return flow;
}

Block *flow_block(const Flow *flow, Id label) {
    return id_map_get(&flow->by_label, label);
}
