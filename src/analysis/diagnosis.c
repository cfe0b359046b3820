#include "analysis/diagnosis.h"

#include "analysis/next_steps.h"

void ldv_find(ldv_diagnosis *d, ldv_code code, const ldv_suspects *suspects, int64_t bytes,
              const char *text)
{
    ldv_finding *finding = &d->found[code];
    *finding = (ldv_finding){ldv_codes[code].word, text, "", "", "", bytes, "", ""};
    if (suspects)
        ldv_suspects_blame(suspects, finding);
    ldv_advise(finding, code, suspects && ldv_suspects_are_named(suspects), d->analysis);
}
