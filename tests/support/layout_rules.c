#include "support/layout_rules.h"

#include <stdio.h>
#include <string.h>

#define SLACK 0.3 /* pixels, for rounding */

static bool overlap(const ldv_box *a, const ldv_box *b)
{
    return a->x + SLACK < b->x + b->width && b->x + SLACK < a->x + a->width &&
           a->y + SLACK < b->y + b->height && b->y + SLACK < a->y + a->height;
}

static bool is_inside(const ldv_scene *scene, const ldv_box *box)
{
    return box->x >= -SLACK && box->y >= -SLACK && box->x + box->width <= scene->width + SLACK &&
           box->y + box->height <= scene->height + SLACK;
}

static bool are_alike(const ldv_item *a, const ldv_item *b)
{
    return a->kind == LDV_ITEM_TEXT && b->kind == LDV_ITEM_TEXT && a->font.size == b->font.size;
}

/* An axis is a run of labels in one font, and then the segments that mark them. */
static bool are_neighbouring_ticks(const ldv_item *a, const ldv_item *b, const ldv_item *end)
{
    if (b != a + 1 || !are_alike(a, b))
        return false;
    while (b < end && are_alike(a, b))
        b++;
    return b < end && b->kind == LDV_ITEM_SEGMENTS;
}

static const char *conflict(const ldv_item *a, const ldv_item *b, const ldv_item *end)
{
    if (a->kind == LDV_ITEM_TEXT && b->kind == LDV_ITEM_TEXT && overlap(&a->box, &b->box))
        return "overlaps";
    if (are_neighbouring_ticks(a, b, end) && strcmp(a->text, b->text) == 0)
        return "repeats";
    return NULL;
}

bool layout_is_clean(const ldv_scene *scene, char *complaint, size_t size)
{
    const ldv_item *end = scene->items.items + scene->items.count;
    for (const ldv_item *a = scene->items.items; a < end; a++) {
        if (!is_inside(scene, &a->box)) {
            snprintf(complaint, size, "\"%s\" (kind %d) at %g,%g, %g x %g, is outside %g x %g",
                     a->text ? a->text : "", (int)a->kind, a->box.x, a->box.y, a->box.width,
                     a->box.height, scene->width, scene->height);
            return false;
        }
        for (const ldv_item *b = a + 1; b < end; b++) {
            const char *fault = conflict(a, b, end);
            if (fault) {
                snprintf(complaint, size, "\"%s\" %s \"%s\"", a->text, fault, b->text);
                return false;
            }
        }
    }
    return true;
}
