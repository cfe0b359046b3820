#include "core/job_text.h"

#include "base/number.h"
#include "base/sink.h"

#include <string.h>

enum {
    DEFAULT_NAME_LIMIT = 25
};

const char *ldv_job_without_arguments(const char *job, ldv_job_form form, ldv_arena *arena)
{
    ldv_sink flags = {0};
    bool hides = false;
    for (ldv_job_walk walk = ldv_job_walk_start(job, form); ldv_job_walk_next(&walk);) {
        /* The runtime takes no word that lacks a dash. */
        bool is_flag = walk.role == LDV_WORD_FLAG && *walk.word == '-';
        hides |= walk.role == LDV_WORD_ARGUMENT || (walk.role == LDV_WORD_FLAG && !is_flag);
        if (is_flag)
            ldv_sink_printf(&flags, " %.*s", (int)walk.length, walk.word);
    }
    const char *shown = !hides ? job
                               : ldv_arena_printf(arena, "%s …%s%s", ldv_job_program(job, arena),
                                                  flags.buffer.count > 0 ? " +RTS" : "",
                                                  ldv_sink_data(&flags, NULL));
    arena->failed |= flags.failure != 0;
    ldv_sink_release(&flags);
    return shown;
}

const char *ldv_job_program(const char *job, ldv_arena *arena)
{
    ldv_job_walk walk = ldv_job_walk_start(job, LDV_JOB_AS_TYPED);
    bool found = ldv_job_walk_next(&walk);
    /* A quote that is never closed would take the arguments in. */
    size_t length = !found                                            ? 0
                    : walk.word[walk.length - 1] == '"' && *walk.rest ? walk.length
                                                                      : strcspn(walk.word, " ");
    return ldv_arena_copy(arena, walk.word, length);
}

const char *ldv_filter_append(const char *list, char letter, const char *text, size_t length,
                              ldv_arena *arena)
{
    return length == 0 ? list
                       : ldv_arena_printf(arena, "%s%s-h%c%.*s", list, *list ? " " : "", letter,
                                          (int)length, text);
}

/* The value of the last flag that starts with one of the prefixes, which are of one length. */
static size_t find_value(const char *job, ldv_job_form form, const char *prefix, const char *other,
                         const char **value)
{
    size_t length = 0, skipped = strlen(prefix);
    for (ldv_job_walk walk = ldv_job_walk_start(job, form); ldv_job_walk_next(&walk);) {
        if (walk.role != LDV_WORD_FLAG || walk.length <= skipped ||
            (memcmp(walk.word, prefix, skipped) != 0 && memcmp(walk.word, other, skipped) != 0))
            continue;
        *value = walk.word + skipped;
        length = walk.length - skipped;
    }
    return length;
}

const char *ldv_job_filter(const char *job, ldv_job_form form, ldv_arena *arena)
{
    const char *list = "";
    for (const char *letter = LDV_FILTER_LETTERS "eiT"; *letter; letter++) {
        /* GHC takes most in either case, but -hc is a cost centre and -hC a stack. */
        char prefix[] = {'-', 'h', *letter, '\0'}, other[] = {'-', 'h', *letter, '\0'};
        if (strchr("mdyrb", *letter))
            other[2] = (char)(*letter - 'a' + 'A');
        const char *value = "";
        size_t length = find_value(job, form, prefix, other, &value);
        bool braced = length >= 2 && value[0] == '{' && value[length - 1] == '}';
        list =
            ldv_filter_append(list, *letter, value + braced, braced ? length - 2 : length, arena);
    }
    return list;
}

size_t ldv_job_name_limit(const char *job, ldv_job_form form)
{
    const char *value = "";
    size_t length = find_value(job, form, "-L", "-L", &value);
    uint64_t limit;
    return ldv_read_unsigned(value, value + length, &limit) && limit > 0 ? (size_t)limit
                                                                         : DEFAULT_NAME_LIMIT;
}
