#include "page/html.h"

#include "chart/theme.h"

#include <ldvplot/report.h>

#include <string.h>

extern const unsigned char ldv_html_style[], ldv_html_font_regular[], ldv_html_font_bold[];
extern const size_t ldv_html_font_regular_size, ldv_html_font_bold_size;

void ldv_html_base64(ldv_sink *sink, const uint8_t *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[4096];
    size_t length = 0;
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        uint32_t bits = (uint32_t)data[at] << 16 | (left > 1 ? (uint32_t)data[at + 1] << 8 : 0) |
                        (left > 2 ? data[at + 2] : 0U);
        text[length++] = digits[bits >> 18];
        text[length++] = digits[bits >> 12 & 63];
        text[length++] = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        text[length++] = (char)(left > 2 ? digits[bits & 63] : '=');
        if (length == sizeof text || left <= 3) {
            ldv_sink_write(sink, text, length);
            length = 0;
        }
    }
}

static void put_font(ldv_sink *sink, int weight, const unsigned char *data, size_t size)
{
    ldv_sink_printf(sink,
                    "@font-face{font-family:Inter;font-weight:%d;src:url(data:font/woff2;base64,",
                    weight);
    ldv_html_base64(sink, data, size);
    ldv_sink_puts(sink, ")}\n");
}

static void put_colors(ldv_sink *sink, ldv_theme theme)
{
    const ldv_colors *c = ldv_theme_colors(theme);
    ldv_sink_printf(sink,
                    ":root{color-scheme:%s;--background:#%06x;--text:#%06x;"
                    "--quiet:#%06x;--grid:#%06x;--axis:#%06x;--note:#%06x;--alarm-background:#%06x;"
                    "--alarm:#%06x}\n",
                    theme == LDV_THEME_DARK ? "dark" : "light", c->background, c->text, c->quiet,
                    c->grid, c->axis, c->note_background, c->alarm_background, c->alarm);
}

ldv_themes ldv_html_themes(ldv_theme asked, bool is_kept)
{
    return (ldv_themes){{asked, LDV_THEME_DARK}, asked == LDV_THEME_LIGHT && !is_kept ? 2 : 1};
}

void ldv_html_begin(ldv_sink *sink, const char *title, ldv_themes themes, const char *style)
{
    ldv_sink_puts(
        sink,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" LDV_HTML_SIGNATURE
        "\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n");
    ldv_html_element(sink, "title", NULL, title);
    ldv_sink_puts(sink, "<style id=\"fonts\">\n");
    put_font(sink, 400, ldv_html_font_regular, ldv_html_font_regular_size);
    put_font(sink, 600, ldv_html_font_bold, ldv_html_font_bold_size);
    ldv_sink_puts(sink, "</style>\n<style>\n");
    put_colors(sink, themes.list[0]);
    if (themes.count > 1) {
        ldv_sink_puts(sink, "@media (prefers-color-scheme: dark){\n");
        put_colors(sink, themes.list[1]);
        ldv_sink_puts(sink, "}\n");
    }
    ldv_sink_puts(sink, (const char *)ldv_html_style);
    ldv_sink_puts(sink, style);
    ldv_sink_puts(sink, "</style>\n</head>\n<body>\n");
}

void ldv_html_end(ldv_sink *sink, const char *script)
{
    ldv_sink_puts(sink, "<script type=\"module\">\n");
    ldv_sink_puts(sink, script);
    ldv_sink_puts(sink, "</script>\n</body>\n</html>\n");
}

void ldv_html_element(ldv_sink *sink, const char *tag, const char *classes, const char *raw)
{
    if (classes)
        ldv_sink_printf(sink, "<%s class=\"%s\">", tag, classes);
    else
        ldv_sink_printf(sink, "<%s>", tag);
    ldv_sink_markup(sink, raw);
    ldv_sink_printf(sink, "</%s>\n", tag);
}

/* A colon is escaped too, or a file's name could pass for a scheme such as javascript:. */
void ldv_html_url(ldv_sink *sink, const char *attribute, const char *path)
{
    ldv_sink_printf(sink, " %s=\"", attribute);
    for (; *path; path++) {
        char lower = (char)(*path | 0x20);
        if ((lower >= 'a' && lower <= 'z') || strchr("0123456789-._/", *path))
            ldv_sink_write(sink, path, 1);
        else
            ldv_sink_printf(sink, "%%%02X", (unsigned char)*path);
    }
    ldv_sink_puts(sink, "\"");
}
