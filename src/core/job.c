#include "core/job.h"

#include "base/text.h"

#include <string.h>

static bool word_is(const ldv_job_walk *walk, const char *text)
{
    return walk->length == strlen(text) && memcmp(walk->word, text, walk->length) == 0;
}

static bool take_word(ldv_job_walk *walk)
{
    const char *word = walk->rest + strspn(walk->rest, " "), *end = word;
    bool may_be_quoted = walk->form == LDV_JOB_AS_TYPED && *word == '"';
    for (bool quoted = false; *end && (quoted || *end != ' '); end++)
        quoted ^= may_be_quoted && *end == '"';
    walk->word = word;
    walk->length = (size_t)(end - word);
    walk->rest = end;
    return end > word;
}

ldv_job_walk ldv_job_walk_start(const char *job, ldv_job_form form)
{
    ldv_job_walk walk = {.rest = job, .flags_from = job, .form = form};
    if (form == LDV_JOB_REGROUPED)
        for (ldv_job_walk ahead = walk; take_word(&ahead);)
            if (word_is(&ahead, "+RTS"))
                walk.flags_from = ahead.word;
    return walk;
}

static ldv_word_role role_after_name(ldv_job_walk *walk)
{
    if (!walk->flags_from || walk->word < walk->flags_from)
        return LDV_WORD_ARGUMENT;
    if (word_is(walk, "--") || word_is(walk, "--RTS")) {
        walk->flags_from = NULL;
        return word_is(walk, "--") ? LDV_WORD_ARGUMENT : LDV_WORD_SWITCH;
    }
    if (word_is(walk, "+RTS") || word_is(walk, "-RTS")) {
        walk->in_flags = *walk->word == '+';
        return LDV_WORD_SWITCH;
    }
    return walk->in_flags ? LDV_WORD_FLAG : LDV_WORD_ARGUMENT;
}

bool ldv_job_walk_next(ldv_job_walk *walk)
{
    bool first = !walk->word;
    if (!take_word(walk))
        return false;
    walk->role = first ? LDV_WORD_PROGRAM : role_after_name(walk);
    return true;
}

static ldv_kind kind_of_letter(char letter)
{
    static const struct {
        const char *letters;
        ldv_kind kind;
    } kinds[] = {
        {"cC", LDV_KIND_COST_CENTRE}, {"mM", LDV_KIND_MODULE},    {"dD", LDV_KIND_DESCRIPTION},
        {"yY", LDV_KIND_TYPE},        {"rR", LDV_KIND_RETAINER},  {"bB", LDV_KIND_BIOGRAPHY},
        {"T", LDV_KIND_CLOSURE_TYPE}, {"i", LDV_KIND_INFO_TABLE}, {"e", LDV_KIND_ERA},
    };
    for (size_t i = 0; i < LDV_COUNT(kinds); i++)
        if (strchr(kinds[i].letters, letter))
            return kinds[i].kind;
    return LDV_KIND_UNKNOWN;
}

static void read_flag(ldv_job_flags *flags, const ldv_job_walk *walk)
{
    const char *word = walk->word;
    if (ldv_text_starts_with(word, "-h")) {
        /* A bare -h depends on the build, so the labels decide. More text makes it a filter. */
        flags->asks_for_profile = true;
        if (walk->length == 3)
            flags->kind = kind_of_letter(word[2]);
        else if (walk->length > 3 && kind_of_letter(word[2]) == LDV_KIND_BIOGRAPHY)
            flags->by_biography = true;
    } else if (ldv_text_starts_with(word, "-M") && !ldv_text_starts_with(word, "-Mgrace=")) {
        flags->limits_heap = true;
    } else if (word_is(walk, "--nonmoving-gc") || word_is(walk, "-xn")) {
        flags->nonmoving = true;
    } else if (word_is(walk, "--copying-gc")) {
        flags->nonmoving = false;
    }
    flags->manual_censuses |= word_is(walk, "--no-automatic-heap-samples");
    flags->sweeps |= word_is(walk, "-w");
    flags->compacts |= word_is(walk, "-c"); /* -c<n> only says when -M turns compaction on */
}

ldv_job_flags ldv_job_read_flags(const char *job, ldv_job_form form)
{
    ldv_job_flags flags = {0};
    bool one_generation = false;
    for (ldv_job_walk walk = ldv_job_walk_start(job, form); ldv_job_walk_next(&walk);) {
        if (walk.role != LDV_WORD_FLAG)
            continue;
        read_flag(&flags, &walk);
        if (ldv_text_starts_with(walk.word, "-G"))
            one_generation = word_is(&walk, "-G1");
    }
    if (one_generation) /* which is always copied */
        flags.sweeps = flags.compacts = flags.limits_heap = false;
    return flags;
}
