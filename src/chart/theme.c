#include "chart/theme.h"

#include "base/name_table.h"

#include <string.h>

enum {
    SLOTS = 12,
    HATCHED_ROUNDS = 4
};

/* A band with this share picks its colour before the smaller ones, which come and go between runs.
 */
#define MAJOR_SHARE 0.02

/* Any two, and OTHER's grey, are at least 0.08 apart in OKLab, also under simulated protanopia,
 * deuteranopia and tritanopia. */
static const ldv_color palette[SLOTS] = {
    0x466cb0, 0xa2b8f0, 0x009594, 0x59c8b3, 0xd88300, 0xfdce5a,
    0xcd4b58, 0xfb9782, 0x603b95, 0xaf86d7, 0x607213, 0x883353,
};

static const ldv_fill greys[SLOTS] = {
    {0x3a3a3a, 0},
    {0x787878, 0},
    {0xb4b4b4, 0},
    {0xffffff, LDV_HATCH_RISING},
    {0xffffff, LDV_HATCH_LEVEL},
    {0xffffff, LDV_HATCH_CROSSED},
    {0xc8c8c8, LDV_HATCH_FALLING},
    {0xc8c8c8, LDV_HATCH_UPRIGHT},
    {0xc8c8c8, LDV_HATCH_SQUARED},
    {0x5a5a5a, LDV_HATCH_RISING},
    {0x5a5a5a, LDV_HATCH_LEVEL},
    {0x5a5a5a, LDV_HATCH_CROSSED},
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

static ldv_paint paint_of(ldv_theme theme, ldv_fill f, size_t variant)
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
                                                         LDV_HATCH_CROSSED, LDV_HATCH_UPRIGHT};
    bool print = theme == LDV_THEME_PRINT;
    ldv_fill f = print ? greys[slot] : (ldv_fill){palette[slot], 0};
    if (theme == LDV_THEME_DARK)
        f.color = blend(f.color, 0xffffff, 8);
    if (round > HATCHED_ROUNDS)
        f = (ldv_fill){blend(f.color, round % 2 ? 0xffffff : 0, 12 + (unsigned)(round * 7 % 40)),
                       0};
    else if (print && round > 0)
        f = (ldv_fill){blend(f.color, 0x969696, 60), (unsigned)((slot + round * 4) % 15 + 1)};
    else
        f.hatch |= hatches[round];
    return paint_of(theme, f, print ? slot : round);
}

ldv_paint ldv_theme_paint_ranked(ldv_theme theme, size_t rank)
{
    return paint_of_slot(theme, rank * 5 % SLOTS, rank / SLOTS);
}

typedef struct {
    ldv_paint *paint;
    uint64_t hash;
    bool major, placed;
} claim;

/* Every name ranks the slots in an order of its own, and the strongest claims are met first. So the
 * outcome does not depend on the bands' order, and little on which other bands are there. */
static void settle_claims(claim *claims, size_t count, ldv_theme theme)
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
        *winner->paint = paint_of_slot(theme, best_slot, 0);
    }
}

void ldv_theme_paint_by_name(ldv_theme theme, const ldv_named_band *bands, size_t count)
{
    claim claims[SLOTS];
    for (size_t rank = 0; rank < count; rank++) {
        const ldv_named_band *band = &bands[rank];
        if (rank >= SLOTS)
            *band->paint = ldv_theme_paint_ranked(theme, rank);
        else
            claims[rank] = (claim){band->paint, ldv_hash(band->name, strlen(band->name)),
                                   band->share >= MAJOR_SHARE, false};
    }
    settle_claims(claims, LDV_MIN(count, (size_t)SLOTS), theme);
    /* In grey, lines differ mostly by their dashes, so the first bands get the plainest. */
    for (size_t rank = 0; theme == LDV_THEME_PRINT && rank < count; rank++) {
        ldv_paint dashed = paint_of(theme, (ldv_fill){0}, rank);
        bands[rank].paint->dash = dashed.dash;
        bands[rank].paint->gap = dashed.gap;
    }
}

ldv_paint ldv_theme_paint(ldv_theme theme, ldv_fill fill, size_t number)
{
    return paint_of(theme, fill, theme == LDV_THEME_PRINT ? number : 0);
}

/* `stops` are evenly spread from 0 to 1. */
static ldv_color gradient(const ldv_color *stops, size_t count, double place)
{
    double at = place * (double)(count - 1);
    size_t stop = LDV_MIN((size_t)at, count - 2);
    return blend(stops[stop], stops[stop + 1], (unsigned)((at - (double)stop) * 100 + 0.5));
}

ldv_paint ldv_theme_paint_step(ldv_theme theme, double place, size_t number)
{
    /* Lightness rises throughout, so the order holds for any reader. */
    static const ldv_color stops[LDV_THEME_COUNT][4] = {{0x27306e, 0x2a7f9e, 0x5fbf8f, 0xf2df6b},
                                                        {0x46509e, 0x2f8fb0, 0x63c795, 0xf5e477},
                                                        {0x383838, 0x787878, 0xb8b8b8, 0xf6f6f6}};
    return ldv_theme_paint(
        theme, (ldv_fill){gradient(stops[theme], LDV_COUNT(stops[theme]), place), 0}, number);
}

ldv_color ldv_theme_branch_color(ldv_theme theme, size_t branch, const char *name)
{
    static const ldv_color neutral[LDV_THEME_COUNT] = {0xdde1e7, 0x3a414c, 0xe6e6e6},
                           print[] = {0xb4b4b4, 0xd6d6d6, 0x9a9a9a};
    static const size_t order[] = {0, 4, 2, 6, 9, 10, 5, 11, 3, 7, 8, 1};
    if (branch == SIZE_MAX)
        return neutral[theme];
    ldv_color ground = ldv_theme_colors(theme)->background;
    unsigned variation = (unsigned)(ldv_hash(name, strlen(name)) % 13);
    return theme == LDV_THEME_PRINT ? blend(print[branch % LDV_COUNT(print)], ground, variation)
                                    : blend(palette[order[branch % SLOTS]], ground,
                                            (theme == LDV_THEME_DARK ? 22 : 42) + variation);
}

ldv_color ldv_theme_warmth_color(ldv_theme theme, double warmth)
{
    static const ldv_color stops[LDV_THEME_COUNT][3] = {{0x7fb2e0, 0xe4e2de, 0xe0695a},
                                                        {0x2f6ea8, 0x4a4e55, 0xc9483d},
                                                        {0xf0f0f0, 0xb8b8b8, 0x484848}};
    return gradient(stops[theme], LDV_COUNT(stops[theme]),
                    warmth < 0   ? 0
                    : warmth > 1 ? 1
                                 : warmth);
}

ldv_paint ldv_theme_paint_other(ldv_theme theme)
{
    static const ldv_fill fills[LDV_THEME_COUNT] = {{0xd3d7de, 0}, {0x454c57, 0}, {0xeeeeee, 0}};
    ldv_paint paint = paint_of(theme, fills[theme], 2);
    paint.ink = ldv_theme_colors(theme)->axis;
    return paint;
}

ldv_paint ldv_theme_paint_unknown(ldv_theme theme, ldv_color ink, unsigned hatch,
                                  unsigned print_hatch)
{
    if (theme == LDV_THEME_PRINT)
        return paint_of(theme, (ldv_fill){0xdcdcdc, print_hatch}, 5);
    return (ldv_paint){.color = blend(ldv_theme_colors(theme)->background, ink, 18),
                       .ink = ink,
                       .hatch = hatch,
                       .dash = 4,
                       .gap = 3};
}
