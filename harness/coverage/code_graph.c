#include "harness/coverage/code_graph.h"

#include "base/hash.h"
#include "base/memory.h"
#include "harness/coverage/blocks.h"
#include "harness/coverage/fingerprint.h"

#include <stdlib.h>

uint32_t code_graph_block_at(const CodeGraph *graph, uint64_t offset) {
    size_t low = 0, high = graph->block_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (graph->blocks[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return NO_BLOCK;
    const LibraryFunction *symbol = graph->functions[graph->blocks[low - 1].function].symbol;
    return offset < symbol->start + symbol->size ? (uint32_t)low - 1 : NO_BLOCK;
}

size_t code_graph_edges_to(const CodeGraph *graph, uint32_t block) {
    size_t low = 0, high = graph->edge_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (graph->edges[middle].to < block)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void list_blocks(CodeGraph *graph, const Target *target) {
    Block *found = blocks_find(graph->library, target, &graph->block_count);
    graph->blocks = memory_zeroed(graph->block_count, sizeof *graph->blocks);
    const LibraryFunction *last = NULL;
    for (uint32_t i = 0; i < graph->block_count; i++) {
        const LibraryFunction *symbol = library_function_at(graph->library, found[i].offset);
        if (symbol != last) {
            CodeFunction function = {last = symbol, i, .name_hash = fingerprint_name(symbol->name)};
            ARRAY_PUSH(graph->functions, graph->function_count, graph->function_capacity, function);
        }
        graph->functions[graph->function_count - 1].block_count++;
        graph->blocks[i] = (CodeBlock){found[i].offset, (uint32_t)graph->function_count - 1,
                                       .successors = {NO_BLOCK, NO_BLOCK}};
    }
    free(found);
}

static void add_edge(CodeGraph *graph, uint32_t from, uint32_t to) {
    CodeEdge edge = {to, from};
    if (to != NO_BLOCK)
        ARRAY_PUSH(graph->edges, graph->edge_count, graph->edge_capacity, edge);
}

// Returns whether it ends in a jump through a table.
static bool read_block(CodeGraph *graph, const Fingerprinter *reader, uint32_t index) {
    CodeBlock *block = &graph->blocks[index];
    const CodeFunction *function = &graph->functions[block->function];
    bool is_last = index + 1 == function->first_block + function->block_count;
    uint64_t end = is_last ? function->symbol->start + function->symbol->size : block[1].offset;
    bool goes_on = !is_last, has_table = false, has_line_number = false;
    ZydisDecodedInstruction instruction;
    for (uint64_t at = block->offset;
         at < end && disassembly_decode(&reader->code, at, &instruction);
         at += instruction.length) {
        Fingerprint print = fingerprint_instruction(reader, function->symbol, &instruction, at);
        block->exact = print.exact ? hash_combine(block->exact, print.exact) : block->exact;
        block->outline =
            print.outline ? hash_combine(block->outline, print.outline) : block->outline;
        has_line_number |= print.reports_line;
        if (instruction.mnemonic == ZYDIS_MNEMONIC_CMP && instruction.raw.imm[0].size)
            block->compared = (uint32_t)instruction.raw.imm[0].value.u;
        ZydisInstructionCategory category = instruction.meta.category;
        goes_on &= category != ZYDIS_CATEGORY_UNCOND_BR && category != ZYDIS_CATEGORY_RET;
        has_table |= category == ZYDIS_CATEGORY_UNCOND_BR && !print.destination;
        uint32_t other =
            print.destination ? code_graph_block_at(graph, print.destination) : NO_BLOCK;
        add_edge(graph, index, other);
        if (category != ZYDIS_CATEGORY_CALL &&
            other - function->first_block < function->block_count)
            block->successors[1] = other;
    }
    // A line that is added above a failed assertion changes nothing else about it.
    if (has_line_number)
        block->exact = block->outline = 1;
    block->successors[0] = goes_on && !has_line_number ? index + 1 : NO_BLOCK;
    add_edge(graph, index, block->successors[0]);
    return has_table;
}

static void read_function(CodeGraph *graph, const Fingerprinter *reader, CodeFunction *function) {
    uint32_t first = function->first_block, table_jump = NO_BLOCK;
    function->hash = function->name_hash;
    for (uint32_t index = first; index < first + function->block_count; index++) {
        const CodeBlock *block = &graph->blocks[index];
        // The tables are not read: a case is taken to be any block that nothing falls into.
        if (table_jump != NO_BLOCK && block[-1].successors[0] == NO_BLOCK)
            add_edge(graph, table_jump, index);
        if (read_block(graph, reader, index))
            table_jump = index;
        uint32_t jump = block->successors[1] == NO_BLOCK ? NO_BLOCK : block->successors[1] - first;
        function->hash = hash_combine(hash_combine(function->hash, block->exact), jump);
    }
}

static int compare_edges(const void *left, const void *right) {
    const CodeEdge *a = left, *b = right;
    return a->to != b->to ? (a->to > b->to) - (a->to < b->to)
                          : (a->from > b->from) - (a->from < b->from);
}

bool code_graph_read(CodeGraph *graph, const char *path, const Target *target, Error *error) {
    *graph = (CodeGraph){.library = library_open(path, error)};
    if (!graph->library)
        return false;
    list_blocks(graph, target);
    Fingerprinter reader = fingerprinter_open(graph->library);
    for (size_t i = 0; i < graph->function_count; i++)
        read_function(graph, &reader, &graph->functions[i]);
    fingerprinter_close(&reader);
    if (graph->edge_count)
        qsort(graph->edges, graph->edge_count, sizeof *graph->edges, compare_edges);
    return true;
}

void code_graph_free(CodeGraph *graph) {
    library_close(graph->library);
    free(graph->blocks);
    free(graph->functions);
    free(graph->edges);
    *graph = (CodeGraph){0};
}
