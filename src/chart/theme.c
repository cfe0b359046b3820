#include "chart/theme.h"

#include "base/text.h"

#include <string.h>

enum {
    SLOTS = 12,
    HATCHED_ROUNDS = 4,
    CROSSED = LDV_HATCH_RISING | LDV_HATCH_FALLING,
    SQUARED = LDV_HATCH_LEVEL | LDV_HATCH_UPRIGHT
};

/* A band with this share picks its colour before the smaller ones, which come and go between runs.
 */
#define MAJOR_SHARE 0.02

typedef struct {
    ldv_color color;
    unsigned hatch;
} fill;

/* Any two, and OTHER's grey, are at least 0.08 apart in OKLab, also under simulated protanopia,
 * deuteranopia and tritanopia. */
static const ldv_color palette[SLOTS] = {
    0x466cb0, 0xa2b8f0, 0x009594, 0x59c8b3, 0xd88300, 0xfdce5a,
    0xcd4b58, 0xfb9782, 0x603b95, 0xaf86d7, 0x607213, 0x883353,
};

static const fill greys[SLOTS] = {
    {0x3a3a3a, 0},
    {0x787878, 0},
    {0xb4b4b4, 0},
    {0xffffff, LDV_HATCH_RISING},
    {0xffffff, LDV_HATCH_LEVEL},
    {0xffffff, CROSSED},
    {0xc8c8c8, LDV_HATCH_FALLING},
    {0xc8c8c8, LDV_HATCH_UPRIGHT},
    {0xc8c8c8, SQUARED},
    {0x5a5a5a, LDV_HATCH_RISING},
    {0x5a5a5a, LDV_HATCH_LEVEL},
    {0x5a5a5a, CROSSED},
};

/* By theme. Waste is warm or dark; what is useful is cool or light. */
static const fill state_fills[][LDV_STATE_COUNT] = {
    {{0xc8443c, 0}, {0xf3a63f, 0}, {0x9bd7d5, 0}, {0x3f8ed0, 0}, {0x2c4468, 0}},
    {{0xdb564c, 0}, {0xf5b04f, 0}, {0x8fd0ce, 0}, {0x3f8ed0, 0}, {0x4a5a85, 0}},
    {{0x3a3a3a, 0}, {0x8c8c8c, 0}, {0xf0f0f0, 0}, {0xffffff, LDV_HATCH_RISING}, {0xc0c0c0, 0}},
};
static const fill memory_fills[][LDV_MEMORY_BANDS] = {
    {{0xc3d6ef, 0}, {0x76a3d9, 0}, {0x2c5a9c, 0}},
    {{0x2f4466, 0}, {0x4c7dbd, 0}, {0x9cc3f5, 0}},
    {{0xececec, 0}, {0xb0b0b0, 0}, {0x555555, 0}},
};
static const fill spark_fills[][LDV_SPARK_BANDS] = {
    {{0x1b2028, 0}, {0x883353, 0}, {0xcd4b58, 0}, {0xf3a63f, 0}, {0xfbdd8a, 0}, {0x3f8ed0, 0}},
    {{0xffffff, 0}, {0x9a4566, 0}, {0xdb564c, 0}, {0xf3a63f, 0}, {0xfbdd8a, 0}, {0x3f8ed0, 0}},
    {{0, 0}, {0x3a3a3a, 0}, {0x8c8c8c, 0}, {0xffffff, CROSSED}, {0xc0c0c0, 0}, {0xf0f0f0, 0}},
};

const ldv_colors *ldv_theme_colors(ldv_theme theme)
{
    static const ldv_colors themes[] = {
        {0xffffff, 0x1b2028, 0x626b78, 0xe7eaee, 0x8b939f, 0xf1f3f6, 0xfdeceb, 0xa8271f},
        {0x14181e, 0xe9edf2, 0x9aa4b1, 0x272d36, 0x6d7683, 0x212730, 0x3d1e1d, 0xffa39b},
        {0xffffff, 0x000000, 0x484848, 0xdedede, 0x000000, 0xf0f0f0, 0xe4e4e4, 0x000000},
    };
    return &themes[theme];
}

static ldv_color blend(ldv_color from, ldv_color to, unsigned percent)
{
    ldv_color mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |= (((from >> shift & 255) * (100 - percent) + (to >> shift & 255) * percent) / 100)
                 << shift;
    return mixed;
}

static ldv_paint paint_of(ldv_theme theme, fill f, size_t variant)
{
    static const double dashes[][2] = {{0, 0}, {7, 3}, {1.5, 3}, {14, 4}, {4, 4}, {3, 8}};
    bool dark = (f.color >> 8 & 255) < 0x78, print = theme == LDV_THEME_PRINT;
    const double *dash = dashes[variant % LDV_COUNT(dashes)];
    ldv_color ink =
        dark && f.hatch ? blend(f.color, 0xffffff, 75) : blend(f.color, 0, print ? 85 : 50);
    return (ldv_paint){f.color, ink, f.hatch, print, dash[0], dash[1]};
}

/* Once the palette is used up it comes round again hatched, and then in tints. */
static ldv_paint paint_of_slot(ldv_theme theme, size_t slot, size_t round)
{
    static const unsigned hatches[HATCHED_ROUNDS + 1] = {0, LDV_HATCH_RISING, LDV_HATCH_FALLING,
                                                         CROSSED, LDV_HATCH_UPRIGHT};
    bool print = theme == LDV_THEME_PRINT;
    fill f = print ? greys[slot] : (fill){palette[slot], 0};
    if (theme == LDV_THEME_DARK)
        f.color = blend(f.color, 0xffffff, 8);
    if (round > HATCHED_ROUNDS)
        f = (fill){blend(f.color, round % 2 ? 0xffffff : 0, 12 + (unsigned)(round * 7 % 40)), 0};
    else if (print && round > 0)
        f = (fill){blend(f.color, 0x969696, 60), (unsigned)((slot + round * 4) % 15 + 1)};
    else
        f.hatch |= hatches[round];
    return paint_of(theme, f, print ? slot : round);
}

typedef struct {
    size_t column;
    uint64_t hash;
    bool major, placed;
} claim;

/* Every name ranks the slots in an order of its own, and the strongest claims are met first. So the
 * outcome does not depend on the bands' order, and little on which other bands are there. */
static void settle_claims(claim *claims, size_t count, ldv_theme theme, ldv_paint *paints)
{
    bool taken[SLOTS] = {0};
    for (size_t settled = 0; settled < count; settled++) {
        claim *winner = claims;
        size_t best_slot = 0;
        uint64_t best = 0;
        for (claim *c = claims; c < claims + count; c++) {
            for (size_t slot = 0; !c->placed && slot < SLOTS; slot++) {
                uint64_t score = (c->hash ^ slot * 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U >> 1;
                score |= (uint64_t)c->major << 63;
                if (!taken[slot] && score >= best)
                    best = score, winner = c, best_slot = slot;
            }
        }
        winner->placed = taken[best_slot] = true;
        paints[winner->column] = paint_of_slot(theme, best_slot, 0);
    }
}

static void paint_by_name(ldv_theme theme, const ldv_analysis *analysis, const ldv_analysis *other,
                          ldv_paint *paints)
{
    static const fill other_fills[] = {{0xd3d7de, 0}, {0x454c57, 0}, {0xeeeeee, 0}};
    const ldv_selection *selection = &analysis->selection;
    size_t named = selection->count;
    if (named > 0 && !selection->columns[named - 1].band) {
        paints[--named] = paint_of(theme, other_fills[theme], 2);
        paints[named].ink = ldv_theme_colors(theme)->axis;
    }
    claim claims[SLOTS];
    for (size_t rank = 0; rank < named; rank++) {
        size_t column = analysis->query.reverse ? named - 1 - rank : rank;
        const ldv_band *band = selection->columns[column].band;
        const char *name = ldv_text_without_id(band->name);
        if (rank >= SLOTS)
            paints[column] = paint_of_slot(theme, rank * 5 % SLOTS, rank / SLOTS);
        else
            claims[rank] =
                (claim){column, ldv_hash(name, strlen(name)),
                        band->share >= MAJOR_SHARE ||
                            (other && other->selection.columns[column].share >= MAJOR_SHARE),
                        false};
    }
    settle_claims(claims, LDV_MIN(named, (size_t)SLOTS), theme, paints);
}

void ldv_theme_paint_columns(ldv_theme theme, const ldv_analysis *analysis,
                             const ldv_analysis *other, ldv_paint *paints)
{
    if (other && other->selection.count > analysis->selection.count) {
        const ldv_analysis *longer = other;
        other = analysis;
        analysis = longer;
    }
    paint_by_name(theme, analysis, other, paints);
    ldv_view view = analysis->query.view;
    const fill *fixed = view == LDV_VIEW_MEMORY      ? memory_fills[theme]
                        : view == LDV_VIEW_SPARKS    ? spark_fills[theme]
                        : ldv_shows_states(analysis) ? state_fills[theme]
                                                     : NULL;
    for (size_t i = 0; fixed && i < analysis->selection.count; i++) {
        uint32_t band = ldv_column_band(analysis, &analysis->selection.columns[i]);
        if (band != LDV_HIDDEN)
            paints[i] = paint_of(theme, fixed[band], theme == LDV_THEME_PRINT ? band : 0);
    }
}

ldv_paint ldv_theme_broken_pair(ldv_theme theme, ldv_state waste)
{
    bool never_used = waste == LDV_VOID;
    if (theme == LDV_THEME_PRINT)
        return paint_of(theme, (fill){0xdcdcdc, never_used ? CROSSED : SQUARED}, 5);
    ldv_color ink = state_fills[theme][never_used ? LDV_VOID : LDV_USE].color;
    return (ldv_paint){.color = blend(ldv_theme_colors(theme)->background, ink, 18),
                       .ink = ink,
                       .hatch = never_used ? LDV_HATCH_RISING : LDV_HATCH_FALLING,
                       .dash = 4,
                       .gap = 3};
}
