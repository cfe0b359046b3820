#include "cli/aux_file.h"

#include "cli/allocation.h"
#include "cli/messages.h"
#include "cli/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum {
    X_RANGE,
    Y_RANGE,
    ORDER,
    SHADE
};

static const choice keywords[] = {
    {"X_RANGE", X_RANGE, 0}, {"Y_RANGE", Y_RANGE, 0}, {"ORDER", ORDER, 0}, {"SHADE", SHADE, 0}, {0},
};

static int by_name(const void *a, const void *b)
{
    return strcmp(((const aux_band *)a)->name, ((const aux_band *)b)->name);
}

/* Cuts trailing blanks off, and returns the length left. */
static size_t trim_end(char *text, size_t length)
{
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        length--;
    text[length] = '\0';
    return length;
}

/* A line is a keyword, a name if the keyword takes one, and a number. */
static bool read_line(aux_file *aux, char *line)
{
    line += strspn(line, BLANKS);
    size_t last = trim_end(line, strlen(line)), keyword = strcspn(line, BLANKS);
    if (last == 0)
        return true;
    while (last > 0 && !strchr(BLANKS, line[last - 1]))
        last--;
    double value;
    const char *rest = ldv_parse_number(line + last, &value);
    const choice *which = find_choice(keywords, line, keyword);
    if (!which || !rest || *rest)
        return false;
    if (which->value == X_RANGE)
        aux->ranges.duration = value;
    if (which->value == Y_RANGE)
        aux->ranges.value = value;
    if (which->value == ORDER) {
        if ((aux->count & (aux->count + 1)) == 0)
            aux->bands = checked(realloc(aux->bands, 2 * (aux->count + 1) * sizeof *aux->bands));
        trim_end(line, last);
        char *name = line + keyword;
        aux->bands[aux->count++] =
            (aux_band){format_string("%s", name + strspn(name, BLANKS)), value};
    }
    return true;
}

bool read_aux(aux_file *aux, const char *path, ldv_error *error)
{
    *aux = (aux_file){0};
    FILE *file = fopen(path, "r");
    if (!file)
        return fail(error, "Run once without -p, which writes it.", "cannot open: %s",
                    strerror(errno));
    char *line = NULL;
    size_t size = 0;
    bool ok = true;
    for (uint64_t number = 1; ok && getline(&line, &size, file) >= 0; number++) {
        ok = read_line(aux, line) ||
             fail(error, NULL, "expected X_RANGE, Y_RANGE, ORDER or SHADE, with a number");
        error->line = number;
    }
    if (ok && !feof(file))
        ok = fail(error, NULL, "cannot read: %s", strerror(errno));
    free(line);
    fclose(file);
    if (aux->count > 0)
        qsort(aux->bands, aux->count, sizeof *aux->bands, by_name);
    return ok;
}

void free_aux(aux_file *aux)
{
    for (size_t i = 0; i < aux->count; i++)
        free(aux->bands[i].name);
    free(aux->bands);
}

double aux_order(const aux_file *aux, const char *name)
{
    aux_band key = {(char *)name, 0};
    const aux_band *found =
        aux->count > 0 ? bsearch(&key, aux->bands, aux->count, sizeof key, by_name) : NULL;
    return found ? found->order : 0;
}

void write_aux(ldv_sink *sink, ldv_extent ranges, const char *const *names, size_t count,
               bool other)
{
    /* Shades are written only for hp2ps's sake: our colours come from the names. */
    static const double shades[] = {0, .2, .6, .3, .9, .4, 1, .7, .5, .8};
    ldv_sink_printf(sink, "X_RANGE %.6f\nY_RANGE %.2f\n", ranges.duration, ranges.value);
    for (int shading = 0; shading < 2; shading++) {
        for (size_t place = 0; place < count + other; place++) {
            const char *name = other && place == 0 ? "OTHER" : names[count + other - 1 - place];
            if (!*name || strpbrk(name, "\r\n"))
                continue;
            if (shading)
                ldv_sink_printf(sink, "SHADE %s %.2f\n", name, shades[place % 10]);
            else
                ldv_sink_printf(sink, "ORDER %s %zu\n", name, place + 1);
        }
    }
}
