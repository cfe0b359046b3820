#!/usr/bin/python3
"""Remakes fonts/ from Debian's fonts-inter and fonts-dejavu-core.

It needs python3-fonttools and python3-brotli.

The fonts are cut down to the scripts that Haskell names use. Inter is converted to TrueType
outlines, which FreeType loads and Cairo embeds faster than CFF, and its ASCII kerning is copied
into a `kern` table, the only kind that FreeType reads without a shaping engine. Pages embed
the same Inter, compressed as WOFF2.
"""

from pathlib import Path
from typing import Any, Iterator

from fontTools import subset  # type: ignore
from fontTools.fontBuilder import FontBuilder  # type: ignore
from fontTools.pens.cu2quPen import Cu2QuPen  # type: ignore
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore
from fontTools.ttLib import TTFont, newTable  # type: ignore
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0  # type: ignore

SYSTEM = Path("/usr/share/fonts")
FONTS = Path(__file__).resolve().parent.parent / "fonts"
TEXT = "20-7e,a0-17f,370-3ff,400-45f,2010-2027,2190-2193,2212,2264-2265"
SYMBOLS = "180-24f,2070-209f,2100-214f,2190-22ff,25a0-25ff,2660-266f,27e6-27eb,fffd"


def cut(font: Any, ranges: str) -> None:
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True)
    options.drop_tables += ["GPOS", "GSUB", "GDEF", "MATH", "FFTM", "kern"]
    options.name_IDs = ["*"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(ranges))
    subsetter.subset(font)


def pair_tables(font: Any) -> Iterator[Any]:
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            table = getattr(table, "ExtSubTable", table)
            if type(table).__name__ == "PairPos":
                yield table


def ascii_kerning(font: Any) -> dict[tuple[str, str], int]:
    glyphs = [font.getBestCmap()[code] for code in range(0x21, 0x7F)]
    pairs: dict[tuple[str, str], int] = {}
    for table in pair_tables(font):
        for index, left in enumerate(table.Coverage.glyphs):
            if left not in glyphs:
                continue
            if table.Format == 1:
                records = {r.SecondGlyph: r for r in table.PairSet[index].PairValueRecord}
            else:
                row = table.Class1Record[table.ClassDef1.classDefs.get(left, 0)].Class2Record
                records = {g: row[table.ClassDef2.classDefs.get(g, 0)] for g in glyphs}
            for right, record in records.items():
                pairs.setdefault((left, right), getattr(record.Value1, "XAdvance", 0))
    return {pair: value for pair, value in pairs.items() if value and pair[1] in glyphs}


def to_truetype(font: Any) -> None:
    outlines = font.getGlyphSet()
    glyphs = {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, max_err=4, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    builder.setupPost(keepGlyphNames=False)
    for name, glyph in glyphs.items():
        font["hmtx"][name] = (font["hmtx"][name][0], getattr(glyph, "xMin", 0))


def add_kerning(font: Any, pairs: dict[tuple[str, str], int]) -> None:
    table = KernTable_format_0()
    table.coverage, table.kernTable = 1, pairs
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [table]


def compress(name: str) -> None:
    font = TTFont(FONTS / f"{name}.ttf", recalcTimestamp=False)
    font.flavor = "woff2"
    font.save(FONTS / f"{name}.woff2")


def main() -> None:
    for name in ("Inter-Regular", "Inter-SemiBold"):
        font = TTFont(SYSTEM / f"opentype/inter/{name}.otf", recalcTimestamp=False)
        pairs = ascii_kerning(font)
        cut(font, TEXT)
        to_truetype(font)
        add_kerning(font, pairs)
        font.save(FONTS / f"{name}.ttf")
        compress(name)
    font = TTFont(SYSTEM / "truetype/dejavu/DejaVuSans.ttf", recalcTimestamp=False)
    cut(font, SYMBOLS)
    font.save(FONTS / "DejaVuSans.ttf")


if __name__ == "__main__":
    main()
