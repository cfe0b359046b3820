#include "read/addresses.h"

#include "base/error.h"
#include "base/text.h"
#include "core/closures.h"
#include "core/deaths.h"
#include "core/labels.h"
#include "read/executable.h"
#include "read/z_encoding.h"

#include <string.h>

/* In the right executable nearly every address is an info table's. The rest are in shared
 * libraries. */
#define MOST_FIT 0.9

typedef struct {
    ldv_executable executable;
    ldv_arena *text;
    size_t tried, fitted;
} namer;

/* A local closure has no symbol. It is in the module of the symbols around it, if they have the
 * same. */
static ldv_haskell_name name_at(const namer *n, uint64_t address)
{
    const ldv_symbol *symbols = n->executable.symbols.items;
    size_t at = ldv_executable_find(&n->executable, address);
    ldv_haskell_name none = {"", "", ""};
    if (at == n->executable.symbols.count)
        return none;
    ldv_haskell_name after = ldv_read_symbol(symbols[at].name, n->text);
    if (symbols[at].address == address)
        return after;
    after.name = "";
    return at > 0 &&
                   strcmp(ldv_read_symbol(symbols[at - 1].name, n->text).module, after.module) == 0
               ? after
               : none;
}

/* Fills in what the parts lack. False if there is no info table at their address. */
static bool complete(namer *n, ldv_parts *parts)
{
    ldv_closure closure =
        ldv_closure_of_number(ldv_executable_closure_type(&n->executable, parts->address));
    n->tried++;
    if (closure == LDV_CLOSURE_UNKNOWN)
        return false;
    n->fitted++;
    ldv_haskell_name found = name_at(n, parts->address + n->executable.table_size);
    parts->closure = parts->closure == LDV_CLOSURE_UNKNOWN ? closure : parts->closure;
    parts->package = *parts->package ? parts->package : found.package;
    parts->module = *parts->module ? parts->module : found.module;
    bool is_code = parts->closure == LDV_CLOSURE_FUNCTION || parts->closure == LDV_CLOSURE_THUNK;
    if (is_code && !*parts->function && !ldv_text_starts_with(found.name, "stg_") &&
        ldv_name_is_telling(found.name, strlen(found.name)))
        parts->function = found.name;
    if (*parts->description)
        return true;
    parts->description = !*found.name ? ldv_closure_noun(closure)
                                      : ldv_arena_printf(n->text, "%s%s%s", found.module,
                                                         *found.module ? "." : "", found.name);
    parts->constructor = closure == LDV_CLOSURE_CONSTRUCTOR ? found.name : "";
    return true;
}

static void name_bands(namer *n, ldv_profile *profile)
{
    for (size_t band = 0;
         profile->info.kind == LDV_KIND_INFO_TABLE && band < profile->heap.bands.count; band++) {
        ldv_label *label = &profile->heap.bands.items[band];
        ldv_parts *parts = label->parts ? NULL : ldv_arena_array(n->text, 1, sizeof *parts);
        if (!parts)
            continue;
        *parts = ldv_parts_of_label(label, LDV_KIND_INFO_TABLE, n->text);
        if (complete(n, parts))
            *label = ldv_label_of_parts(parts, n->text);
    }
}

static void name_sites(namer *n, ldv_deaths *deaths)
{
    for (size_t site = 0; deaths && site < deaths->sites.count; site++)
        if (deaths->sites.items[site].parts.address != 0)
            complete(n, &deaths->sites.items[site].parts);
    /* The address of a frame or a CAF is not that of a closure in the heap, and may not fit. */
    namer of_holders = *n;
    for (size_t i = 0; deaths && i < deaths->holders.count; i++)
        if (deaths->holders.items[i]->site.address != 0 &&
            complete(&of_holders, &deaths->holders.items[i]->site))
            ldv_holder_describe(deaths->holders.items[i], n->text);
}

bool ldv_name_addresses(ldv_profile *profile, const char *path, ldv_error *error)
{
    namer n = {.text = &profile->text};
    bool ok = ldv_executable_open(&n.executable, path, error);
    if (ok) {
        name_bands(&n, profile);
        name_sites(&n, profile->deaths);
    }
    ldv_executable_close(&n.executable);
    if (!ok)
        return false;
    if (!ldv_number_namesakes(&profile->heap, n.text))
        return ldv_fail_memory(error);
    if (n.tried == 0 && profile->info.kind != LDV_KIND_INFO_TABLE)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Run with +RTS -hi, or link the probe.",
                        "this profile has no addresses to name");
    return (double)n.fitted >= MOST_FIT * (double)n.tried ||
           ldv_fail(error, LDV_ERROR_INPUT,
                    "Give the very build that was profiled. One that is position-independent or "
                    "dynamically linked cannot be used.",
                    "%s did not make this profile: only %zu of %zu addresses are info tables in it",
                    path, n.fitted, n.tried);
}
