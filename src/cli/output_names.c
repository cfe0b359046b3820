#include "cli/output_names.h"

#include "cli/allocation.h"
#include "cli/formats.h"
#include "cli/paths.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct {
    char *stem;
    size_t copies; /* the last number given to a namesake */
} claim;

typedef struct {
    dev_t device;
    ino_t inode;
} file_id;

static int compare_claims(const void *a, const void *b)
{
    return strcasecmp(((const claim *)a)->stem, ((const claim *)b)->stem);
}

static int compare_ids(const void *left, const void *right)
{
    const file_id *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return a->inode < b->inode ? -1 : a->inode > b->inode;
}

static bool identify(const char *path, file_id *id)
{
    struct stat about;
    bool exists = stat(path, &about) == 0;
    *id = exists ? (file_id){about.st_dev, about.st_ino} : (file_id){0};
    return exists;
}

static bool is_reserved(const settings *s, const char *stem, const file_id *ids, size_t count)
{
    bool reserved = false;
    for (size_t i = 0; i < s->format_count && !reserved; i++) {
        char *path = format_string("%s/%s.%s", s->out_dir, stem, format_word(s->formats[i]));
        file_id id;
        reserved = (s->formats[i] == LDV_FORMAT_HTML && strcasecmp(stem, "index") == 0) ||
                   (identify(path, &id) && bsearch(&id, ids, count, sizeof id, compare_ids));
        free(path);
    }
    return reserved;
}

char **name_outputs(const settings *s, const input_list *inputs)
{
    size_t count = inputs->count;
    char **stems = checked(calloc(count, sizeof *stems));
    claim *claims = checked(calloc(count, sizeof *claims));
    file_id *ids = checked(calloc(count, sizeof *ids));
    for (size_t i = 0; i < count; i++)
        identify(strcmp(inputs->items[i].path, "-") ? inputs->items[i].path : "/dev/stdin",
                 &ids[i]);
    qsort(ids, count, sizeof *ids, compare_ids);

    void *taken = NULL;
    for (size_t i = 0; i < count; i++) {
        const input *in = &inputs->items[i];
        char *wanted = output_stem(strcmp(in->path, "-") ? in->path + in->relative : "stdin");
        claim own = {wanted, 1}, **holder = tfind(&own, &taken, compare_claims);
        size_t *copies = holder ? &(*holder)->copies : &own.copies;
        claims[i] = (claim){format_string("%s", wanted), 1};
        while (tfind(&claims[i], &taken, compare_claims) ||
               is_reserved(s, claims[i].stem, ids, count)) {
            free(claims[i].stem);
            claims[i].stem = format_string("%s-%zu", wanted, ++*copies);
        }
        checked(tsearch(&claims[i], &taken, compare_claims));
        stems[i] = claims[i].stem;
        free(wanted);
    }
    for (size_t i = 0; i < count; i++)
        tdelete(&claims[i], &taken, compare_claims);
    free(claims);
    free(ids);
    return stems;
}
