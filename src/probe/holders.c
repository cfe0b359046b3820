#include "holders.h"

#include "output.h"
#include "pointers.h"
#include "sites.h"
#include "symbols.h"

enum {
    HOLDER_BUCKETS = 4096,
    MOST_HOLDERS = 32768,
    LONGEST_PATH = 6,
    MOST_LABELS = 16, /* for one frame */
};

static struct {
    struct holder *buckets[HOLDER_BUCKETS];
    size_t count;
    uint64_t last_id;
    struct holder overflow;
} holders = {.overflow.name.kind = HOLDER_OTHER};

static struct holder *new_holder(struct holder_name name, struct holder *parent)
{
    struct holder *holder = holders.count < MOST_HOLDERS ? calloc(1, sizeof *holder) : NULL;
    if (holder) {
        *holder = (struct holder){.name = name, .parent = parent};
        holders.count++;
    }
    return holder;
}

static bool has_same_site(const struct holder_name *a, const struct holder_name *b)
{
    return a->kind == b->kind && a->info == b->info && a->stack == b->stack;
}

/* A holder keeps the parent that it was first found under. NULL past the limit. */
static struct holder *holder_named(struct holder_name name, struct holder *parent)
{
    uint64_t hash = mix_in(mix_in(mix_in(name.kind, name.info), name.stack), name.variant);
    struct holder **link = &holders.buckets[(hash >> 32) % HOLDER_BUCKETS];
    while (*link &&
           !(has_same_site(&(*link)->name, &name) && (*link)->name.variant == name.variant))
        link = &(*link)->next;
    if (!*link)
        *link = new_holder(name, parent);
    return *link;
}

struct holder *root_holder(struct holder_name name)
{
    struct holder *holder = holder_named(name, NULL);
    return holder ? holder : &holders.overflow;
}

struct holder *labelled_holder(struct holder *frame, const char *label)
{
    if (!*label || frame == &holders.overflow)
        return frame;
    struct holder **link = &frame->labelled;
    for (size_t count = 1; *link; link = &(*link)->labelled, count++) {
        if (strcmp((*link)->label, label) == 0)
            return *link;
        if (count == MOST_LABELS)
            return frame;
    }
    char *copy = strdup(label);
    *link = copy ? new_holder(frame->name, NULL) : NULL;
    if (!*link) {
        free(copy);
        return frame;
    }
    (*link)->label = copy;
    return *link;
}

/* The collector switches most of these between two info tables, so one stands for both. */
static struct holder_name variable_name(uint32_t type)
{
    switch (type) {
    case MUT_VAR_CLEAN:
    case MUT_VAR_DIRTY:
        return (struct holder_name){.kind = HOLDER_IOREF, .info = &stg_MUT_VAR_CLEAN_info};
    case MVAR_CLEAN:
    case MVAR_DIRTY:
        return (struct holder_name){.kind = HOLDER_MVAR, .info = &stg_MVAR_CLEAN_info};
    case TVAR:
        return (struct holder_name){.kind = HOLDER_TVAR, .info = &stg_TVAR_CLEAN_info};
    case MUT_ARR_PTRS_CLEAN:
    case MUT_ARR_PTRS_DIRTY:
        return (struct holder_name){.kind = HOLDER_ARRAY, .info = &stg_MUT_ARR_PTRS_CLEAN_info};
    case SMALL_MUT_ARR_PTRS_CLEAN:
    case SMALL_MUT_ARR_PTRS_DIRTY:
        return (struct holder_name){.kind = HOLDER_ARRAY,
                                    .info = &stg_SMALL_MUT_ARR_PTRS_CLEAN_info};
    default:
        return (struct holder_name){.kind = HOLDER_OTHER};
    }
}

bool is_variable(uint32_t type)
{
    return variable_name(type).info != NULL;
}

/* Whether a variable holds a cell whose last field is the next variable, as in a channel. */
static bool is_link(const StgClosure *variable, enum holder_kind kind)
{
    const void *body = body_of(variable);
    const StgClosure *cell =
        UNTAG_CLOSURE(kind == HOLDER_MVAR    ? ((const StgMVar *)body)->value
                      : kind == HOLDER_TVAR  ? ((const StgTVar *)body)->current_value
                      : kind == HOLDER_IOREF ? ((const StgMutVar *)body)->var
                                             : NULL);
    if (!cell || !is_in_heap(cell) || !is_constructor(table_of(cell->header.info)->type))
        return false;
    struct fields fields = plain_fields(cell, table_of(cell->header.info));
    const StgClosure *next = fields.count ? UNTAG_CLOSURE(fields.first[fields.count - 1]) : NULL;
    return next && is_in_heap(next) &&
           variable_name(table_of(next->header.info)->type).kind == kind;
}

struct holder *holder_within(struct holder *outer, const StgClosure *closure)
{
    struct holder_name name = variable_name(table_of(closure->header.info)->type);
    if (!name.info || (name.kind == outer->name.kind && is_link(closure, name.kind)))
        return outer;
    name.stack = stack_of(closure);

    size_t length = 1;
    struct holder *root = outer;
    for (struct holder *step = outer; step; step = step->parent, length++) {
        if (has_same_site(&step->name, &name))
            return step;
        root = step;
    }
    /* A path that is too long loses its middle. */
    struct holder *parent = length > LONGEST_PATH ? root : outer;
    /* A variable is found from a different frame at each census, and is still the same one. */
    name.variant = parent->name.kind == HOLDER_STACK ? NULL : parent;
    struct holder *holder = holder_named(name, parent);
    return holder ? holder : outer;
}

static uint64_t id_of(struct holder *holder)
{
    static const char *const kinds[] = {"ioref", "mvar",   "tvar", "array", "caf",
                                        "stack", "stable", "weak", "other"};
    if (holder->id)
        return holder->id;
    const struct holder_name *name = &holder->name;
    uint64_t parent = holder->parent ? id_of(holder->parent) : 0;
    const struct site *site = name->info ? site_of(name->info, name->stack) : NULL;
    char symbol[SYMBOL_SIZE] = "";
    if (name->kind == HOLDER_CAF && name->info)
        name_caf(name->variant, name->info, symbol);

    holder->id = ++holders.last_id;
    put("HOLDER %" PRIu64, holder->id);
    put_reference(parent);
    put_reference(site ? site->id : 0);
    put_field(kinds[name->kind]);
    put_field(holder->label ? holder->label : symbol);
    put("\n");
    return holder->id;
}

void put_held(uint64_t sample, struct holder *holder)
{
    uint64_t id = id_of(holder);
    put("HELD %" PRIu64 " %" PRIu64 "\n", sample, id);
}
