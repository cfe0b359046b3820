/* A flame graph as the folded text that other tools read. */
#include <ldvplot/report.h>

#include "analysis/tree.h"
#include "base/error.h"
#include "base/sink.h"
#include "base/text.h"

#include <string.h>

/* As "Main.CAF" and "MAIN" do. */
static bool names_its_module(const ldv_node *node)
{
    size_t length = strlen(node->module);
    return strncmp(node->name, node->module, length) == 0 &&
           (node->name[length] == '.' || node->name[length] == '\0');
}

/* The module keeps namesakes apart. A semicolon would split the name, so it becomes a colon. */
static void add_name(ldv_sink *path, const ldv_node *node, ldv_arena *arena)
{
    size_t start = path->buffer.count + (path->buffer.count > 0);
    bool is_qualified = *node->module && !names_its_module(node);
    ldv_sink_printf(path, "%s%s%s%s", start > 0 ? ";" : "",
                    is_qualified ? ldv_text_printable(arena, node->module) : "",
                    is_qualified ? "." : "", ldv_text_printable(arena, node->name));
    for (size_t i = start; i < path->buffer.count; i++)
        if (path->buffer.items[i] == ';')
            path->buffer.items[i] = ':';
}

/* The depth is bounded by that of a stack. */
static void put_node(const ldv_tree *tree, uint32_t number, size_t runs, ldv_sink *path,
                     ldv_sink *sink, ldv_arena *arena)
{
    const ldv_node *node = &tree->nodes.items[number];
    size_t before = path->buffer.count;
    if (number > 0 && !node->is_prefix)
        add_name(path, node, arena);
    if (node->own[LDV_BEFORE] >= 0.5 || node->own[LDV_AFTER] >= 0.5) {
        ldv_sink_write(sink, path->buffer.items, path->buffer.count);
        for (size_t side = 0; side < runs; side++)
            ldv_sink_printf(sink, " %s", ldv_fixed(node->own[side], 0).s);
        ldv_sink_puts(sink, "\n");
    }
    for (uint32_t child = node->first_child; child != LDV_NO_NODE;
         child = tree->nodes.items[child].next)
        put_node(tree, child, runs, path, sink, arena);
    path->buffer.count = before;
}

static bool write_runs(const ldv_analysis *runs, size_t count, ldv_sink *sink, ldv_error *error)
{
    if (!runs->drawing->is_tree) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "only the flame view is written as folded text");
        return ldv_in_field(error, "view");
    }
    ldv_tree tree;
    ldv_sink path = {0};
    ldv_arena arena = {0};
    bool ok = ldv_tree_build(&tree, runs, count);
    if (ok)
        put_node(&tree, 0, count, &path, sink, &arena);
    ok = ok && !path.failure && !arena.failed;
    ldv_tree_free(&tree);
    ldv_sink_release(&path);
    ldv_arena_free(&arena);
    return ok ? ldv_sink_check(sink, error) : ldv_fail_memory(error);
}

bool ldv_write_folded(const ldv_analysis *analysis, ldv_sink *sink, ldv_error *error)
{
    return write_runs(analysis, 1, sink, error);
}

bool ldv_write_folded_diff(const ldv_diff *diff, ldv_sink *sink, ldv_error *error)
{
    return write_runs(diff->sides, LDV_SIDES, sink, error);
}
