#include "core/job.h"

#include <string.h>

static ldv_kind kind_of_letter(char letter)
{
    if (letter == 'T')
        return LDV_KIND_CLOSURE_TYPE;
    static const char letters[] = "cmdyrbie";
    static const ldv_kind kinds[] = {
        LDV_KIND_COST_CENTRE, LDV_KIND_MODULE,    LDV_KIND_DESCRIPTION, LDV_KIND_TYPE,
        LDV_KIND_RETAINER,    LDV_KIND_BIOGRAPHY, LDV_KIND_INFO_TABLE,  LDV_KIND_ERA,
    };
    const char *found = strchr(letters, letter | 0x20);
    return found ? kinds[found - letters] : LDV_KIND_UNKNOWN;
}

static void read_flag(ldv_job_flags *flags, const char *word, size_t length)
{
    if (length < 2 || word[0] != '-')
        return;
    if (word[1] == 'h') {
        /* A bare -h depends on the build, so the labels decide. More text makes it a filter. */
        flags->asks_for_profile = true;
        if (length == 3)
            flags->kind = kind_of_letter(word[2]);
        else if (length > 3 && kind_of_letter(word[2]) == LDV_KIND_BIOGRAPHY)
            flags->by_biography = true;
    } else if (word[1] == 'c' || word[1] == 'w') {
        flags->compactor = word[1] == 'c' ? "-c" : "-w";
    } else if (word[1] == 'M' && !flags->compactor) {
        flags->compactor = "-M";
    }
}

ldv_job_flags ldv_job_read_flags(const char *job)
{
    ldv_job_flags flags = {0};
    bool for_runtime = false;
    while (*job) {
        size_t length = strcspn(job, " ");
        if (length == 4 && memcmp(job + 1, "RTS", 3) == 0)
            for_runtime = job[0] == '+';
        else if (for_runtime)
            read_flag(&flags, job, length);
        job += length + strspn(job + length, " ");
    }
    return flags;
}
