#include "page/html.h"

#include "chart/theme.h"
#include "render/fonts.h"

#include <ldvplot/report.h>

extern const unsigned char ldv_html_style[];

static void put_base64(ldv_sink *sink, const unsigned char *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        uint32_t bits = (uint32_t)data[at] << 16 | (left > 1 ? (uint32_t)data[at + 1] << 8 : 0) |
                        (left > 2 ? data[at + 2] : 0U);
        char group[] = "====";
        for (size_t i = 0; i < 4 && i <= left; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        ldv_sink_write(sink, group, 4);
    }
}

static void put_font(ldv_sink *sink, int weight, const unsigned char *data, size_t size)
{
    ldv_sink_printf(
        sink, "@font-face{font-family:Inter;font-weight:%d;src:url(data:font/ttf;base64,", weight);
    put_base64(sink, data, size);
    ldv_sink_puts(sink, ")}\n");
}

void ldv_html_begin(ldv_sink *sink, const char *title, ldv_theme theme, bool fonts)
{
    const ldv_colors *c = ldv_theme_colors(theme);
    ldv_sink_puts(
        sink,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" LDV_HTML_SIGNATURE
        "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>");
    ldv_sink_markup(sink, title);
    ldv_sink_printf(sink,
                    "</title>\n<style>\n:root{color-scheme:%s;--background:#%06x;--text:#%06x;"
                    "--quiet:#%06x;--grid:#%06x;--axis:#%06x;--note:#%06x;--alarm-background:#%06x;"
                    "--alarm:#%06x}\n",
                    theme == LDV_THEME_DARK ? "dark" : "light", c->background, c->text, c->quiet,
                    c->grid, c->axis, c->note_background, c->alarm_background, c->alarm);
    if (fonts) {
        put_font(sink, 400, ldv_font_regular, ldv_font_regular_size);
        put_font(sink, 600, ldv_font_bold, ldv_font_bold_size);
    }
    ldv_sink_puts(sink, (const char *)ldv_html_style);
    ldv_sink_puts(sink, "</style>\n</head>\n<body>\n");
}

void ldv_html_end(ldv_sink *sink)
{
    ldv_sink_puts(sink, "</body>\n</html>\n");
}

void ldv_html_element(ldv_sink *sink, const char *tag, const char *classes, const char *raw)
{
    ldv_sink_printf(sink, "<%s class=\"%s\">", tag, classes);
    ldv_sink_markup(sink, raw);
    ldv_sink_printf(sink, "</%s>\n", tag);
}
