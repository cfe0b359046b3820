/* Cairo paints the shapes. Finishing then makes the file fit to embed: our own root element, ids
 * that no other chart has, attributes in place of styles, and the text. */
#include "render/render.h"

#include "base/name_table.h"
#include "base/number.h"
#include "render/svg_text.h"

#include <cairo-svg.h>
#include <string.h>

/* Shrinks a chart that is pasted into a page, and not one that is a document of its own. No
 * attribute can do this: a width in percent would cost an <img> its natural size. Any rule of the
 * page's outweighs it, and where a policy blocks it the chart only stays at its full size. */
#define FIT_CONTAINER "<style>:where(svg.ldvplot:not(:root)){max-width:100%;height:auto}</style>"

static cairo_status_t paint_shapes(const ldv_scene *scene, ldv_sink *sink)
{
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(ldv_cairo_write, sink, scene->width, scene->height);
    cairo_t *cairo = cairo_create(surface);
    ldv_paint_shapes(scene, cairo);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    status = ldv_close_surface(surface, status);
    return sink->failure ? CAIRO_STATUS_NO_MEMORY : status;
}

/* Cairo 1.16 gives its group a number that counts the surfaces of the whole process. */
static void blank_surface_id(char *shapes)
{
    char *id = strstr(shapes, " id=\"surface");
    char *end = id ? strchr(id, '>') : NULL;
    if (end)
        memmove(id, end, strlen(end) + 1);
}

/* Depends on all that the ids refer to, so two charts share one only where that does no harm. */
static ldv_short choose_id(const ldv_scene *scene, const char *shapes)
{
    uint64_t hash = ldv_hash(shapes, strlen(shapes));
    for (size_t i = 0; i < scene->items.count; i++) {
        const ldv_item *item = &scene->items.items[i];
        if (item->kind == LDV_ITEM_TEXT)
            hash = hash * 31 + ldv_hash(item->text, strlen(item->text)) + item->font.bold;
    }
    ldv_short id = {{0}};
    for (size_t i = 0; i < 7; i++, hash /= 52)
        id.s[i] = (char)(hash % 52 < 26 ? 'a' + hash % 52 : 'A' + hash % 52 - 26);
    return id;
}

/* Cairo 1.16 writes style="fill:none;stroke-width:1;", which a page's Content-Security-Policy may
 * forbid. Each declaration becomes an attribute, as later versions write it. */
static void put_declarations(const char *at, const char *end, ldv_sink *sink)
{
    while ((at += strspn(at, " ;")) < end) {
        size_t name = strcspn(at, ":;\""), length = strcspn(at, ";\"");
        if (name < length) {
            ldv_sink_puts(sink, " ");
            ldv_sink_write(sink, at, name);
            ldv_sink_puts(sink, "=\"");
            ldv_sink_write(sink, at + name + 1, length - name - 1);
            ldv_sink_puts(sink, "\"");
        }
        at += length;
    }
}

static bool follows(const char *at, const char *words)
{
    return memcmp(at - strlen(words), words, strlen(words)) == 0;
}

/* Copies Cairo's markup, which holds no text from the profile, with its ids made ours and its
 * styles made attributes. It follows Cairo's root element, so there is room to look back. */
static void copy_shapes(const char *at, const char *end, const char *id, ldv_sink *sink)
{
    static const char style[] = " style=\"";
    const char *copied = at;
    while ((at = strpbrk(at, "\"#")) && ++at < end) {
        const char *quote = follows(at, style) ? strchr(at, '"') : NULL;
        if (quote) {
            ldv_sink_write(sink, copied, (size_t)(at - strlen(style) - copied));
            put_declarations(at, quote, sink);
            copied = at = quote + 1;
        } else if (follows(at, " id=\"") || follows(at, "url(#") || follows(at, "href=\"#")) {
            ldv_sink_write(sink, copied, (size_t)(at - copied));
            ldv_sink_printf(sink, "%s-", id);
            copied = at;
        }
    }
    ldv_sink_write(sink, copied, (size_t)(end - copied));
}

static void write_root(const ldv_chart *chart, ldv_sink *sink)
{
    const ldv_scene *scene = &chart->scene;
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    ldv_sink_printf(sink,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                    "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" height=\"%d\" "
                    "viewBox=\"0 0 %s %s\" role=\"img\" class=\"ldvplot\">\n<title>",
                    (int)width, (int)height, ldv_trimmed(scene->width, 2).s,
                    ldv_trimmed(scene->height, 2).s);
    ldv_sink_markup(sink, scene->title);
    ldv_sink_puts(sink, "</title>\n<desc>");
    ldv_sink_markup(sink, scene->description);
    ldv_sink_puts(sink, "</desc>\n" FIT_CONTAINER);
}

static cairo_status_t finish(ldv_chart *chart, char *document, ldv_sink *sink)
{
    char *root = strstr(document, "<svg"), *shapes = root ? strchr(root, '>') : NULL;
    if (!shapes)
        return CAIRO_STATUS_WRITE_ERROR;
    blank_surface_id(++shapes);
    ldv_short id = choose_id(&chart->scene, shapes);
    write_root(chart, sink);
    copy_shapes(shapes, strrchr(shapes, '<'), id.s, sink);
    if (!ldv_svg_write_text(chart, id.s, sink))
        return CAIRO_STATUS_NO_MEMORY;
    ldv_sink_puts(sink, "</svg>\n");
    return CAIRO_STATUS_SUCCESS;
}

cairo_status_t ldv_write_svg(ldv_chart *chart, ldv_sink *sink)
{
    ldv_sink document = {0};
    cairo_status_t status = paint_shapes(&chart->scene, &document);
    if (status == CAIRO_STATUS_SUCCESS)
        status = finish(chart, document.buffer.items, sink);
    ldv_sink_release(&document);
    return status;
}
