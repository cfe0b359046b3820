#include "cli/output_names.h"

#include "cli/allocation.h"
#include "cli/file_set.h"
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

static int compare_claims(const void *a, const void *b)
{
    return strcasecmp(((const claim *)a)->stem, ((const claim *)b)->stem);
}

static bool is_reserved(const settings *s, const char *stem, const file_set *inputs)
{
    bool reserved = false;
    for (size_t i = 0; i < s->format_count && !reserved; i++) {
        char *path = format_string("%s/%s.%s", s->out_dir, stem, format_word(s->formats[i]));
        struct stat about;
        reserved = (s->formats[i] == LDV_FORMAT_HTML && strcasecmp(stem, "index") == 0) ||
                   (stat(path, &about) == 0 && has_file(inputs, &about));
        free(path);
    }
    return reserved;
}

char **name_outputs(const settings *s, const input_list *inputs)
{
    size_t count = inputs->count;
    char **stems = checked(calloc(count, sizeof *stems));
    claim *claims = checked(calloc(count, sizeof *claims));
    file_set files = {0};
    for (const input *in = inputs->items; in < inputs->items + count; in++) {
        struct stat about;
        if (stat(strcmp(in->path, "-") ? in->path : "/dev/stdin", &about) == 0)
            add_file(&files, &about);
    }

    void *taken = NULL;
    for (size_t i = 0; i < count; i++) {
        const input *in = &inputs->items[i];
        char *wanted = output_stem(strcmp(in->path, "-") ? in->path + in->relative : "stdin");
        claim own = {wanted, 1}, **holder = tfind(&own, &taken, compare_claims);
        size_t *copies = holder ? &(*holder)->copies : &own.copies;
        claims[i] = (claim){format_string("%s", wanted), 1};
        while (tfind(&claims[i], &taken, compare_claims) ||
               is_reserved(s, claims[i].stem, &files)) {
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
    free_files(&files);
    return stems;
}
