#include "cli/idle.h"

const char *without_batch(const settings *s)
{
    return s->out_dir ? NULL : "needs --out-dir";
}

const char *without_baseline(const settings *s)
{
    return s->baseline ? NULL : "needs --baseline FILE";
}

const char *without_value_axis(const settings *s)
{
    return s->query.view == LDV_VIEW_SHARE ? "does not apply to the share view" : NULL;
}
