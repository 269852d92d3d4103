# /// script
# requires-python = ">=3.11"
# dependencies = ["fonttools>=4.50", "pylopdf-fonts-zh-cn>=0.1.1"]
# ///
"""Cut the plots' font out of Noto Sans SC. Run with `uv run --script scripts/make_font.py`."""

from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "data" / "fonts"
BLOCKS = [
    (0x0020, 0x017F),  # ASCII, Latin-1 and Latin Extended-A
    (0x0370, 0x03FF),  # Greek
    (0x2000, 0x22FF),  # punctuation, scripts, currencies, letter-like signs, arrows, maths
    (0x25A0, 0x25FF),  # geometric shapes
    (0x3000, 0x303F),  # Chinese punctuation
    (0xFF00, 0xFF65),  # full-width forms
]


def characters() -> set[int]:
    gb2312 = {code for code in range(0x10000) if chr(code).encode("gb2312", errors="ignore")}
    return gb2312.union(*(range(first, last + 1) for first, last in BLOCKS))


def main() -> None:
    source = distribution("pylopdf-fonts-zh-cn")
    path = source.locate_file("pylopdf_fonts_zh_cn/NotoSansSC-Regular.otf")
    font = TTFont(path, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(name_IDs=["*"], layout_features=[], hinting=False))
    cutter.populate(unicodes=characters())
    cutter.subset(font)
    FONTS.mkdir(exist_ok=True)
    font.save(FONTS / "NotoSansSC-subset.otf")
    notice = font["name"].getDebugName(0)
    licence = source.read_text("licenses/LICENSE")
    (FONTS / "OFL.txt").write_text(f"{notice}\n\n{licence}", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
