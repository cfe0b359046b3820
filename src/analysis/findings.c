#include "analysis/findings.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

const ldv_code_info ldv_codes[LDV_CODE_COUNT] = {
    [LDV_FOUND_THUNKS] =
        {"thunks", "Thunks show in five censuses or more of +RTS -hT, or of a trace of the probe."},
    [LDV_FOUND_GROWS] =
        {"grows", "Growth shows in five censuses or more. Run for longer, or lower +RTS -i."},
    [LDV_FOUND_WASTE] = {"waste", "Waste shows in a trace of the probe, unless arrays and other "
                                  "data whose use cannot be seen could hide it."},
    [LDV_FOUND_OUTSIDE_CENSUS] = {"outside-census", "Run with +RTS -hT -l, and give the eventlog."},
    [LDV_FOUND_ARRAYS] = {"arrays", "Arrays show with +RTS -hT, and in a trace of the probe."},
    [LDV_FOUND_CONCENTRATED] = {"concentrated",
                                "Modules and packages show with +RTS -hT, in an eventlog of -hc or "
                                "-hi, and in a trace of the probe. Leave out any grouping."},
    [LDV_FOUND_READS_UNSEEN] = {"reads-unseen", NULL},
    [LDV_FOUND_NO_COST_CENTRES] = {"no-cost-centres", NULL},
    [LDV_FOUND_NO_INFO_TABLES] = {"no-info-tables", NULL},
    [LDV_FOUND_NAMES_CUT] = {"names-cut", NULL},
    [LDV_FOUND_FEW_CENSUSES] = {"few-censuses", NULL},
};

bool ldv_read_codes(const char *list, bool chosen[LDV_CODE_COUNT], ldv_error *error)
{
    memset(chosen, 0, LDV_CODE_COUNT * sizeof *chosen);
    do {
        list += strspn(list, " ");
        size_t length = strcspn(list, ", "), code = 0;
        while (code < LDV_CODE_COUNT && (strlen(ldv_codes[code].word) != length ||
                                         memcmp(ldv_codes[code].word, list, length) != 0))
            code++;
        if (code == LDV_CODE_COUNT)
            return ldv_fail(
                error, LDV_ERROR_ARGUMENT,
                "The codes are grows, thunks, waste, arrays, concentrated, outside-census, "
                "reads-unseen, no-cost-centres, no-info-tables, names-cut and few-censuses.",
                "\"%.*s\" is not the code of a finding", (int)LDV_MIN(length, (size_t)60), list);
        chosen[code] = true;
        list += length + strspn(list + length, " ");
        if (!*list)
            return true;
        list += *list == ',';
    } while (true);
}

const ldv_finding *ldv_finding_with(const ldv_findings *findings, ldv_code code)
{
    for (size_t i = 0; i < findings->count; i++)
        if (findings->list[i].code == ldv_codes[code].word)
            return &findings->list[i];
    return NULL;
}
