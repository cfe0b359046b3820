#include "render/render.h"

#include <ldvplot/chart.h>

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#define PIXELS_PER_METRE (96 / 0.0254)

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

static void write_rows(png_structp png, cairo_surface_t *image, png_bytep row)
{
    size_t width = (size_t)cairo_image_surface_get_width(image);
    const unsigned char *data = cairo_image_surface_get_data(image);
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        const uint32_t *pixels = (const void *)data;
        for (size_t x = 0; x < width; x++) {
            row[3 * x] = (png_byte)(pixels[x] >> 16);
            row[3 * x + 1] = (png_byte)(pixels[x] >> 8);
            row[3 * x + 2] = (png_byte)pixels[x];
        }
        png_write_row(png, row);
        data += cairo_image_surface_get_stride(image);
    }
}

static bool encode(png_structp png, png_infop info, cairo_surface_t *image, png_bytep row,
                   png_uint_32 density)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    /* A chart's rows mostly repeat the one above, which leaves runs of zeros: looking for those
     * alone is several times faster than a full search, and about as small. */
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, (png_uint_32)cairo_image_surface_get_width(image),
                 (png_uint_32)cairo_image_surface_get_height(image), 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, density, density, PNG_RESOLUTION_METER);
    png_write_info(png, info);
    write_rows(png, image, row);
    png_write_end(png, NULL);
    return true;
}

cairo_status_t ldv_write_png(ldv_chart *chart, ldv_sink *sink)
{
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    cairo_status_t status = ldv_paint_surface(chart, image);
    cairo_surface_flush(image);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, do_not_warn);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    png_bytep row = malloc((size_t)width * 3);
    if (info)
        png_set_write_fn(png, sink, write_bytes, do_not_flush);
    png_uint_32 density = (png_uint_32)lround(PIXELS_PER_METRE * fmax(chart->scene.scale, 1));
    if (status == CAIRO_STATUS_SUCCESS && !(info && row && encode(png, info, image, row, density)))
        status = CAIRO_STATUS_NO_MEMORY;
    free(row);
    png_destroy_write_struct(&png, &info);
    cairo_surface_destroy(image);
    return status;
}
