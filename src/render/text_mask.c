#include "render/text_mask.h"

#include FT_OUTLINE_H
#include <math.h>

/* Glyphs start at one of so many places in a pixel. The eye sees no difference, and letters that
 * repeat exactly compress better. */
#define PHASES 4.0

/* FreeType's fixed points. */
#define PIXEL 64.0
#define UNITY 65536.0

typedef struct {
    unsigned char *data;
    int width, height, stride;
} coverage;

/* Neighbouring glyphs may share a pixel. */
static void add_spans(int y, int count, const FT_Span *spans, void *context)
{
    const coverage *mask = context;
    unsigned char *row = mask->data + (ptrdiff_t)y * mask->stride;
    for (const FT_Span *span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = (unsigned char)LDV_MIN(row[x] + span->coverage, 255);
}

/* `place` maps ems to the mask's pixels. */
static void add_glyph(coverage *mask, const ldv_shaper *shaper, const cairo_matrix_t *place)
{
    FT_Outline *outline = ldv_glyph_outline(shaper->fonts, &shaper->glyph);
    if (!outline)
        return;
    FT_Face face = shaper->glyph.face->face;
    double unit = PIXEL * UNITY / face->units_per_EM, x = shaper->x, y = 0;
    /* A font's y runs upwards. */
    FT_Outline_Transform(outline, &(FT_Matrix){lrint(place->xx * unit), lrint(-place->xy * unit),
                                               lrint(place->yx * unit), lrint(-place->yy * unit)});
    cairo_matrix_transform_point(place, &x, &y);
    FT_Outline_Translate(outline, lrint(round(x * PHASES) / PHASES * PIXEL),
                         lrint(round(y * PHASES) / PHASES * PIXEL));
    FT_Outline_Render(face->glyph->library, outline,
                      &(FT_Raster_Params){
                          .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                          .gray_spans = add_spans,
                          .user = mask,
                          .clip_box = {0, 0, mask->width, mask->height},
                      });
}

/* Makes the user's units the image's pixels, and returns the map from the old ones. */
static cairo_matrix_t switch_to_pixels(cairo_t *cairo)
{
    cairo_matrix_t to_pixels, density;
    double x, y;
    cairo_get_matrix(cairo, &to_pixels);
    cairo_surface_get_device_scale(cairo_get_group_target(cairo), &x, &y);
    cairo_matrix_init_scale(&density, x, y);
    cairo_matrix_multiply(&to_pixels, &to_pixels, &density);
    cairo_identity_matrix(cairo);
    cairo_scale(cairo, 1 / x, 1 / y);
    return to_pixels;
}

/* The whole pixels of the box that can be painted. Its size is not positive if there are none. */
static ldv_box visible_pixels(cairo_t *cairo, const cairo_matrix_t *to_pixels, ldv_box box)
{
    double x = box.x + box.width / 2, y = box.y + box.height / 2;
    double across = (fabs(to_pixels->xx) * box.width + fabs(to_pixels->xy) * box.height) / 2;
    double down = (fabs(to_pixels->yx) * box.width + fabs(to_pixels->yy) * box.height) / 2;
    cairo_matrix_transform_point(to_pixels, &x, &y);
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    left = floor(fmax(left, x - across));
    top = floor(fmax(top, y - down));
    return (ldv_box){left, top, ceil(fmin(right, x + across)) - left,
                     ceil(fmin(bottom, y + down)) - top};
}

static void paint_through(cairo_t *cairo, ldv_box box, ldv_shaper *shaper, cairo_matrix_t place)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)box.width, (int)box.height);
    coverage mask = {cairo_image_surface_get_data(image), (int)box.width, (int)box.height,
                     cairo_image_surface_get_stride(image)};
    place.x0 -= box.x;
    place.y0 -= box.y;
    while (mask.data && ldv_next_glyph(shaper))
        add_glyph(&mask, shaper, &place);
    cairo_surface_mark_dirty(image);
    cairo_mask_surface(cairo, image, box.x, box.y); /* which takes on the image's failure */
    cairo_surface_destroy(image);
}

void ldv_mask_text(cairo_t *cairo, ldv_shaper shaper, const cairo_matrix_t *ems, ldv_box reach)
{
    cairo_save(cairo);
    cairo_matrix_t to_pixels = switch_to_pixels(cairo), place;
    cairo_matrix_multiply(&place, ems, &to_pixels);
    ldv_box box = visible_pixels(cairo, &to_pixels, reach);
    if (box.width > 0 && box.height > 0)
        paint_through(cairo, box, &shaper, place);
    cairo_restore(cairo);
}
