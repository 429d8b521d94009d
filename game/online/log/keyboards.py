"""What somebody may have meant, who typed Latin letters and digits with another layout or an input method on."""

import re
import unicodedata

QWERTY = "QWERTYUIOPASDFGHJKLZXCVBNM"
LOOKALIKES = str.maketrans("АВЕЗІКМНОРСТУХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABE3IKMHOPCTYXABEZHIKMNOPTYX")
# What the same keys type: Russian and Ukrainian, Greek, Hebrew, Arabic, and the French and Czech rows of digits.
LAYOUTS = [
    str.maketrans("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬІ", QWERTY + "S"),
    str.maketrans(";ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", QWERTY.replace("W", "")),
    str.maketrans("/'קראטוןםפשדגכעיחלךזסבהנמצ", QWERTY),
    str.maketrans("ضصثقفغعهخحشسيبلاتنمئءؤرىة", QWERTY.replace("B", "")),
    str.maketrans("&É\"'(§È_!ÇÀ", "12345678890"),
    str.maketrans("+ĚŠČŘŽÝÁÍÉ", "1234567890"),
]
# The keys of each Korean letter, by its name in Unicode.
HANGUL = dict(
    each.split(":")
    for each in "PIEUP:Q CIEUC:W TIKEUT:E KIYEOK:R SIOS:T YO:Y YEO:U YA:I AE:O E:P MIEUM:A NIEUN:S IEUNG:D RIEUL:F "  # noqa: SIM905
    "HIEUH:G O:H EO:J A:K I:L KHIEUKH:Z THIEUTH:X CHIEUCH:C PHIEUPH:V YU:B U:N EU:M YAE:O YE:P WA:HK WAE:HO OE:HL "
    "WEO:NJ WE:NP WI:NL YI:ML".split()
)


def _latin(character: str) -> str:
    """Drops spaces, dashes, accents and what cannot be seen."""
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    sound = name.rpartition(" ")[2]
    if category[0] in "ZMC" or category == "Pd" or "PROLONGED" in name or name == "MINUS SIGN":
        return ""
    if name.startswith("HANGUL"):
        return "".join(HANGUL.get(part.removeprefix("SSANG"), character) for part in sound.split("-"))
    return str(unicodedata.digit(character, character))


def _romaji(kana: re.Match[str]) -> str:
    name = unicodedata.name(kana[0], "")
    return "*" if name.endswith("SMALL TU") else name.rpartition(" ")[2]  # which doubles the next letter


def readings(typed: str) -> list[str]:
    """In capitals, and the plainest first."""
    text = re.sub("[ぁ-ゖァ-ヶ]", _romaji, unicodedata.normalize("NFKC", typed))
    text = re.sub(r"\*(.)", r"\1\1", text).replace("ς", "W").upper()  # its capital is another key's
    spellings = [text, text.replace("لا", "B")]  # one Arabic key types two letters
    if re.search("[&É\"'(È_ÇÀ]", text):  # on a French PC the 6 is a dash, like the one between the halves
        spellings += [sixes := text.replace("-", "6"), re.sub("^(.{5})6", r"\1", sixes)]
    texts = [each.translate(table) for each in dict.fromkeys(spellings) for table in (LOOKALIKES, *LAYOUTS)]
    texts.append(re.sub(r"[\W_]", "", texts[0]))  # as a full stop or quotes came with it
    return ["".join(map(_latin, unicodedata.normalize("NFKD", each))) for each in texts]
