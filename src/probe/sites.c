#include "sites.h"

#include "closures.h"
#include "output.h"
#include "run.h"

/* An open-addressed table. It holds frames too, as sites with no info table. The runtime has hash
 * tables, but they end the program when memory runs out. */
static struct {
    struct site **slots, *newest;
    size_t capacity;
    uint64_t site_count, frame_count;
} known;

static struct site **slot_of(const StgInfoTable *info, const CostCentreStack *stack)
{
    for (uint64_t i = mix_in(mix_in(0, stack), info) >> 32;; i++) {
        struct site **slot = &known.slots[i & (known.capacity - 1)];
        if (!*slot || ((*slot)->info == info && (*slot)->stack == stack))
            return slot;
    }
}

static bool grow_table(void)
{
    size_t capacity = known.capacity ? 2 * known.capacity : 256;
    struct site **slots = allocate_zeros(capacity, sizeof(struct site *));
    if (!slots)
        return false;
    free(known.slots);
    known.slots = slots;
    known.capacity = capacity;
    for (struct site *site = known.newest; site; site = site->next)
        *slot_of(site->info, site->stack) = site;
    return true;
}

/* A new entry has the id 0. */
static struct site *entry_of(const StgInfoTable *info, const CostCentreStack *stack)
{
    if (2 * (known.site_count + known.frame_count) >= known.capacity && !grow_table())
        return NULL;
    struct site **slot = slot_of(info, stack);
    if (!*slot && (*slot = allocate_zeros(1, sizeof **slot))) {
        **slot = (struct site){.info = info, .stack = stack, .next = known.newest};
        known.newest = *slot;
    }
    return *slot;
}

struct site *all_sites(void)
{
    return known.newest;
}

static void put_ids(const char *record, uint64_t id, uint64_t frame)
{
    put("%s %" PRIu64, record, id);
    put_reference(frame);
}

/* Returns 0 for no stack. The root, MAIN, is nobody's caller. */
static uint64_t frame_of(const CostCentreStack *stack)
{
    struct site *frame = stack ? entry_of(NULL, stack) : NULL;
    if (frame && !frame->id) {
        const CostCentreStack *outer = stack->prevStack;
        uint64_t caller = outer && outer->prevStack ? frame_of(outer) : 0;
        frame->id = ++known.frame_count;
        put_ids("FRAME", frame->id, caller);
        put_field(stack->cc->label);
        put_field(stack->cc->module);
        put_field(stack->cc->srcloc);
        put("\n");
    }
    return frame ? frame->id : 0;
}

static const char *kind_of(uint32_t type)
{
    if (is_constructor(type))
        return "constructor";
    if (is_function(type))
        return "function";
    if (is_plain_thunk(type) || type == THUNK_SELECTOR || type == AP || type == AP_STACK)
        return "thunk";
    if (is_array(type) || is_small_array(type))
        return "array";
    switch (type) {
    case PAP:
        return "partial-application";
    case ARR_WORDS:
        return "byte-array";
    case MUT_VAR_CLEAN:
    case MUT_VAR_DIRTY:
    case MVAR_CLEAN:
    case MVAR_DIRTY:
    case TVAR:
        return "mutable";
    case STACK:
        return "stack";
    case TSO:
        return "thread";
    case COMPACT_NFDATA:
        return "compact";
    default:
        return "other";
    }
}

static const char *description_of(const StgInfoTable *info)
{
    extern const char *ghc_type_names[] PRIVATE(closure_type_names);
    if (profiling_words)
        return profiled_description(info);
    if (is_constructor(table_of(info)->type))
        return text_at(info, ((const StgConInfoTable *)info - 1)->con_desc);
    return ghc_type_names[table_of(info)->type];
}

struct origin {
    const char *type, *function, *module, *file, *span;
};

/* What -finfo-table-map recorded. The signature of lookupIPE has changed within release series,
 * so the version does not tell which one this is. */
static struct origin origin_of(const StgInfoTable *info)
{
#if __GLASGOW_HASKELL__ >= 906
    typedef InfoProvEnt *returning(const StgInfoTable *);
    typedef bool filling(const StgInfoTable *, InfoProvEnt *);
    returning *older = _Generic(&lookupIPE, returning * : lookupIPE, default : NULL);
    filling *newer = _Generic(&lookupIPE, filling * : lookupIPE, default : NULL);
    InfoProvEnt filled;
    const InfoProvEnt *entry = older ? older(info) : newer && newer(info, &filled) ? &filled : NULL;
    if (entry) {
        const InfoProv *from = &entry->prov;
        return (struct origin){from->ty_desc, from->label, from->module, from->src_file,
                               from->src_span};
    }
#endif
    (void)info;
    return (struct origin){"", "", "", "", ""};
}

static void put_site(struct site *site)
{
    const StgInfoTable *info = site->info;
    struct origin origin = origin_of(info);
    if (profiling_words)
        origin.type = text_at(info, ((const StgProfInfo *)table_start(info))->closure_type_off);
    uint64_t frame = frame_of(site->stack);
    site->id = ++known.site_count;
    put_ids("SITE", site->id, frame);
    put_field(kind_of(table_of(info)->type));
    put_field(description_of(info));
    put_field(origin.type);
    put_field(origin.function);
    put_field(origin.module);
    put_field(origin.file);
    if (*origin.file && *origin.span) {
        put(":");
        put_escaped(origin.span);
    }
    put("\t%p\n", table_start(info));
}

struct site *site_of(const StgInfoTable *info, const CostCentreStack *stack)
{
    struct site *site = entry_of(info, stack);
    if (site && !site->id)
        put_site(site);
    return site;
}
