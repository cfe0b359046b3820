#include "render/render.h"

#include <arpa/inet.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define PIXELS_PER_METRE (96 / 0.0254)

/* The picture is painted a strip at a time, which bounds its memory. It is also quicker: touching
 * fresh pages for a whole picture costs more than painting the bands a few times over. */
enum {
    STRIP_PIXELS = 100000,
    MOST_STRIPS = 32,
    LEAST_ROOM = 1 << 20,
    ROOM_PER_POINT = 512
};

typedef struct {
    ldv_chart *chart;
    int width, height;
    cairo_surface_t *strip;
    png_bytep row;
    cairo_status_t status;
} encoder;

static void write_bytes(png_structp png, png_bytep data, size_t size)
{
    ldv_sink_write(png_get_io_ptr(png), data, size);
}

static void do_not_flush(png_structp png)
{
    (void)png;
}

static void fail(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void do_not_warn(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

/* Cairo jumps through an unset jmp_buf if it has no memory for a shape's edges. */
static bool has_room_for_edges(const ldv_scene *scene)
{
    size_t points = 0;
    for (size_t i = 0; i < scene->items.count; i++)
        points = LDV_MAX(points, scene->items.items[i].point_count);
    return ldv_has_room(LEAST_ROOM + points * ROOM_PER_POINT);
}

static void write_strip(png_structp png, encoder *e, int top)
{
    cairo_surface_set_device_offset(e->strip, 0, -top);
    e->status = has_room_for_edges(&e->chart->scene) ? ldv_paint_surface(e->chart, e->strip)
                                                     : CAIRO_STATUS_NO_MEMORY;
    cairo_surface_flush(e->strip);
    int rows = LDV_MIN(cairo_image_surface_get_height(e->strip), e->height - top);
    const unsigned char *data = cairo_image_surface_get_data(e->strip);
    png_bytep row = e->row;
    size_t width = (size_t)e->width;
    for (int y = 0; y < rows && e->status == CAIRO_STATUS_SUCCESS; y++) {
        const uint32_t *pixels = (const void *)data;
        /* One store of four bytes is cheaper than three of one. */
        for (size_t x = 0; x < width; x++) {
            uint32_t rgb = htonl(pixels[x] << 8);
            memcpy(row + 3 * x, &rgb, sizeof rgb);
        }
        png_write_row(png, row);
        data += cairo_image_surface_get_stride(e->strip);
    }
}

static bool encode(png_structp png, png_infop info, encoder *e)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    /* A chart is runs of one colour, and letters that repeat. zlib's quickest search finds both in
     * the plain rows, where a filter would cost time and hide the letters. */
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    png_set_compression_mem_level(png, 6);
    png_set_IHDR(png, info, (png_uint_32)e->width, (png_uint_32)e->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_uint_32 density = (png_uint_32)lround(PIXELS_PER_METRE * fmax(e->chart->scene.scale, 1));
    png_set_pHYs(png, info, density, density, PNG_RESOLUTION_METER);
    png_write_info(png, info);
    for (int top = 0; top < e->height && e->status == CAIRO_STATUS_SUCCESS;
         top += cairo_image_surface_get_height(e->strip))
        write_strip(png, e, top);
    if (e->status == CAIRO_STATUS_SUCCESS)
        png_write_end(png, NULL);
    return true;
}

cairo_status_t ldv_write_png(ldv_chart *chart, ldv_sink *sink)
{
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    int rows = (int)ceil(fmin(fmax(STRIP_PIXELS / width, height / MOST_STRIPS), height));
    encoder e = {chart,
                 (int)width,
                 (int)height,
                 cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, rows),
                 malloc((size_t)width * 3 + 1),
                 CAIRO_STATUS_SUCCESS};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, do_not_warn);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info)
        png_set_write_fn(png, sink, write_bytes, do_not_flush);
    if (!info || !e.row || !encode(png, info, &e))
        e.status = CAIRO_STATUS_NO_MEMORY;
    free(e.row);
    png_destroy_write_struct(&png, &info);
    cairo_surface_destroy(e.strip);
    return e.status;
}
