#include "chart/bands.h"

#include <stdlib.h>

/* Points are what a vector file costs. An edge may stray this far, in pixels, to save some, and
 * its points lie on a grid this fine. */
#define TOLERANCE 0.12
#define GRID 4.0

#define NEEDLE_REACH 1.0 /* pixels to either side of a spike */
#define LINE_WIDTH 1.8
#define BAR_WIDTH 0.3

typedef LDV_ARRAY(ldv_point) path;

typedef struct {
    ldv_scene *scene;
    const ldv_plot *plot;
    const ldv_axes *axes;
    double *heights; /* by point: of the edge being traced */
    double *factors; /* by point: from a layer's value to its thickness */
    double *floors;  /* by point: the height of the base */
    double *undrawn; /* by point: the thickness of the layers just left out */
    bool *absent;    /* by point: the layer is left out */
    double *feet;    /* by point: see needle_foot() */
    path edge, base; /* each has room for any edge */
} drawer;

/* Drops points while a straight line passes close to all of them. */
typedef struct {
    path *out;
    double x, y;           /* the last point kept */
    double last_x, last_y; /* the last point seen */
    double least, most;    /* the slopes that such a line may have */
    bool pending;
} simplifier;

static void emit(simplifier *s, double x, double y)
{
    s->out->items[s->out->count++] = ldv_point_at(round(x * GRID) / GRID, round(y * GRID) / GRID);
    *s = (simplifier){s->out, x, y, x, y, -INFINITY, INFINITY, false};
}

static void feed(simplifier *s, double x, double y)
{
    double slope = x > s->x ? (y - s->y) / (x - s->x) : 0;
    if (s->pending && (x <= s->last_x || slope < s->least || slope > s->most))
        emit(s, s->last_x, s->last_y);
    if (s->out->count == 0 || x <= s->x) {
        if (s->out->count == 0 || fabs(y - s->y) > TOLERANCE)
            emit(s, x, y);
        return;
    }
    s->least = LDV_MAX(s->least, (y - TOLERANCE - s->y) / (x - s->x));
    s->most = LDV_MIN(s->most, (y + TOLERANCE - s->y) / (x - s->x));
    s->last_x = x;
    s->last_y = y;
    s->pending = true;
}

/* Feeds the stretch from one point to the next, cut off where it leaves the axes. */
static void feed_clipped(simplifier *s, const ldv_box *box, double x0, double y0, double x1,
                         double y1)
{
    double top = box->y, bottom = box->y + box->height;
    double borders[2] = {y0 < y1 ? top : bottom, y0 < y1 ? bottom : top};
    for (int i = 0; i < 2; i++)
        if ((y0 - borders[i]) * (y1 - borders[i]) < 0)
            feed(s, x0 + (x1 - x0) * (borders[i] - y0) / (y1 - y0), borders[i]);
    feed(s, x1, LDV_MIN(LDV_MAX(y1, top), bottom));
}

/* The two ends lie between pixels, so the sides of a stack are sharp. */
static double x_of(const drawer *d, size_t point, size_t count)
{
    const ldv_box *box = &d->axes->box;
    double x = d->plot->is_bar ? box->x + box->width * (0.5 + BAR_WIDTH * ((double)point - 0.5))
                               : ldv_axes_x(d->axes, d->plot->times[point]);
    return point == 0 ? floor(x + 1e-6) : point + 1 == count ? ceil(x - 1e-6) : x;
}

/* Where `absent` (which may be NULL) marks both ends of a stretch, it follows the base instead. */
static void trace(const drawer *d, const double *heights, const bool *absent, path *out)
{
    size_t count = d->plot->is_bar ? 2 : d->plot->count;
    simplifier s = {.out = out};
    out->count = 0;
    double x0 = 0, y0 = 0;
    const double *before = NULL;
    for (size_t i = 1; i < count; i++) {
        size_t ends[2] = {i - 1, d->plot->is_bar ? 0 : i};
        const double *level = absent && absent[ends[0]] && absent[ends[1]] ? d->floors : heights;
        for (size_t end = level == before; end < 2; end++) {
            double x = x_of(d, i - 1 + end, count), y = ldv_axes_y(d->axes, level[ends[end]]);
            feed_clipped(&s, &d->axes->box, x0, out->count > 0 ? y0 : y, x, y);
            x0 = x;
            y0 = y;
        }
        before = level;
    }
    if (s.pending)
        emit(&s, s.last_x, s.last_y);
}

static double thickness(const drawer *d, size_t point, size_t layer)
{
    return d->plot->values[point * d->plot->layer_count + layer] * d->factors[point];
}

/* Fills from the edge down to the base. What is painted next covers all but this layer's own part,
 * so bands share no boundary that could show as a seam. */
static void fill_below(drawer *d, const bool *absent, size_t layer)
{
    trace(d, d->heights, absent, &d->edge);
    for (size_t i = d->base.count; i-- > 0;)
        d->edge.items[d->edge.count++] = d->base.items[i];
    ldv_scene_path(d->scene, LDV_ITEM_AREA, d->edge.items, d->edge.count,
                   d->plot->layers[layer].paint, 0.6);
}

/* The lowest total on one side of a point, among those too close to it to tell apart; infinity if
 * there is none, and 0 at the end of the plot. */
static double lowest_beside(const drawer *d, size_t point, bool later)
{
    const ldv_plot *plot = d->plot;
    double x = ldv_axes_x(d->axes, plot->times[point]), lowest = INFINITY;
    for (size_t at = point; later ? at + 1 < plot->count : at > 0;) {
        at = later ? at + 1 : at - 1;
        if (fabs(ldv_axes_x(d->axes, plot->times[at]) - x) > NEEDLE_REACH)
            return lowest;
        lowest = fmin(lowest, d->heights[at] - d->floors[at]);
    }
    return 0;
}

/* The sides of a spike can be so close that filling between them leaves no mark. This gives the
 * height from which such a needle rises, and infinity for any other point. `heights` has the top of
 * the stack. */
static double needle_foot(const drawer *d, size_t point)
{
    if (d->plot->count == 1 || d->plot->drawing->is_share)
        return INFINITY;
    double beside = fmax(lowest_beside(d, point, false), lowest_beside(d, point, true));
    if (isinf(beside) ||
        ldv_axes_y(d->axes, beside) - ldv_axes_y(d->axes, d->heights[point] - d->floors[point]) < 8)
        return INFINITY;
    return d->plot->drawing->is_centred ? d->floors[point] : beside;
}

static void draw_needles(drawer *d, size_t layer)
{
    const ldv_box *box = &d->axes->box;
    d->edge.count = 0;
    for (size_t point = 0; point < d->plot->count; point++) {
        if (d->heights[point] <= d->feet[point])
            continue;
        double x = ldv_crisp(fmin(x_of(d, point, d->plot->count), box->x + box->width - 1));
        double top = fmax(ldv_axes_y(d->axes, d->heights[point]), box->y);
        double lowest = fmax(d->heights[point] - thickness(d, point, layer), d->feet[point]);
        double bottom = fmin(ldv_axes_y(d->axes, lowest), box->y + box->height);
        if (bottom - top >= 1) {
            d->edge.items[d->edge.count++] = ldv_point_at(x, round(top));
            d->edge.items[d->edge.count++] = ldv_point_at(x, round(bottom));
        }
    }
    const ldv_paint *paint = &d->plot->layers[layer].paint;
    ldv_scene_path(d->scene, LDV_ITEM_SEGMENTS, d->edge.items, d->edge.count,
                   ldv_plain(paint->outlined ? paint->ink : paint->color), 1);
}

/* A layer is left out where it is too thin to see, since its colour would fringe the edge of the
 * next one. Several such layers in a row add up, until one of them is drawn. */
static void draw_stack(drawer *d)
{
    const ldv_plot *plot = d->plot;
    double visible = TOLERANCE * (d->axes->high - d->axes->low) / d->axes->box.height;
    for (size_t point = 0; point < plot->count; point++)
        d->heights[point] = d->floors[point] + ldv_plot_total(plot, point) * d->factors[point];
    for (size_t point = 0; point < plot->count; point++)
        d->feet[point] = needle_foot(d, point);
    for (size_t layer = 0; layer < plot->layer_count; layer++) {
        if (plot->layers[layer].is_line)
            continue;
        bool anywhere = false;
        for (size_t point = 0; point < plot->count; point++) {
            d->undrawn[point] += thickness(d, point, layer);
            d->absent[point] = d->undrawn[point] < visible;
            d->undrawn[point] *= d->absent[point];
            anywhere |= !d->absent[point];
        }
        if (anywhere)
            fill_below(d, d->absent, layer);
        draw_needles(d, layer);
        for (size_t point = 0; point < plot->count; point++)
            d->heights[point] -= thickness(d, point, layer);
    }
}

ldv_paint ldv_line_paint(const ldv_layer *layer)
{
    ldv_paint paint = layer->paint;
    bool pale = paint.outlined && (paint.color & 255) > 0x90;
    paint.color = layer->is_sum && !paint.outlined ? paint.ink
                  : pale                           ? (paint.hatch ? 0 : 0x909090)
                                                   : paint.color;
    paint.hatch = 0;
    paint.outlined = false;
    return paint;
}

static void draw_alone(drawer *d, size_t layer, bool filled)
{
    for (size_t point = 0; point < d->plot->count; point++)
        d->heights[point] = thickness(d, point, layer);
    if (filled) {
        fill_below(d, NULL, layer);
        return;
    }
    trace(d, d->heights, NULL, &d->edge);
    ldv_scene_path(d->scene, LDV_ITEM_LINE, d->edge.items, d->edge.count,
                   ldv_line_paint(&d->plot->layers[layer]), d->plot->is_thinned ? 1.1 : LINE_WIDTH);
}

static void draw(drawer *d)
{
    const ldv_plot *plot = d->plot;
    for (size_t point = 0; point < plot->count; point++) {
        double total = ldv_plot_total(plot, point);
        d->factors[point] = plot->drawing->is_share && total > 0 ? 1 / total : 1;
        d->floors[point] = plot->drawing->is_centred ? -total / 2 : 0;
    }
    trace(d, d->floors, NULL, &d->base);
    bool overlays = plot->drawing->fills && !plot->drawing->stacks;
    if (plot->drawing->stacks)
        draw_stack(d);
    for (size_t layer = 0; overlays && layer < plot->layer_count; layer++)
        draw_alone(d, layer, true);
    for (size_t layer = plot->layer_count; layer-- > 0;)
        if (!plot->drawing->fills || plot->layers[layer].is_line)
            draw_alone(d, layer, false);
}

void ldv_draw_bands(ldv_scene *scene, const ldv_plot *plot, const ldv_axes *axes)
{
    drawer d = {.scene = scene, .plot = plot, .axes = axes};
    size_t most = 6 * (plot->count + 2); /* a stretch and a step can each cross both borders */
    d.heights = calloc(plot->count, 5 * sizeof(double) + sizeof(bool));
    if (d.heights && LDV_RESERVE(d.edge, 2 * most) && LDV_RESERVE(d.base, most)) {
        d.factors = d.heights + plot->count;
        d.floors = d.factors + plot->count;
        d.undrawn = d.floors + plot->count;
        d.feet = d.undrawn + plot->count;
        d.absent = (bool *)(d.feet + plot->count);
        draw(&d);
    } else {
        scene->arena.failed = true;
    }
    free(d.heights);
    free(d.edge.items);
    free(d.base.items);
}
