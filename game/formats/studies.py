"""A study is a record, with its comments and variations, that travels whole in an address."""

import re
import zlib
from binascii import a2b_base64, b2a_base64

from game import migrations
from game.formats.json_text import read_object, write_object
from game.formats.links import Fields, link_fields
from game.i18n.messages import _
from game.rules.errors import whole_number
from game.rules.record import Record

VERSION = 2
LONGEST_PACKED, LONGEST_UNPACKED = 60_000, 500_000  # characters
# Base64 for URLs passes unchanged through HTML, Markdown and a blog's templates.
TO_A_LINK, FROM_A_LINK = str.maketrans("+/", "-_", "=\n"), str.maketrans("-_", "+/")


def study_address(record: Record) -> Fields:
    """The size and the lines are for an embed's poster, which cannot unpack the rest."""
    text = write_object({"version": VERSION, "record": record.to_data()})
    packed = b2a_base64(zlib.compress(text.encode(), 9)).decode().translate(TO_A_LINK)
    if len(packed) > LONGEST_PACKED or len(text) > LONGEST_UNPACKED:
        raise ValueError(_("This study is too long for a link. Shorten its comments, or split it in two."))
    poster = link_fields({"size": record.game.size, "setup": ",".join(record.game.start.lines)})
    return {"view": "study", **poster, "#study": packed}


def read_study(address: Fields) -> Record:
    try:
        # A mail may have wrapped it, and any words may follow it: zlib finds the end, and checks the whole.
        packed = re.sub(r"[^A-Za-z0-9_-]", "", address.get("#study", "")[: 2 * LONGEST_PACKED])
        unpacker = zlib.decompressobj()
        padded = packed.translate(FROM_A_LINK) + "A" * (-len(packed) % 4)
        text = unpacker.decompress(a2b_base64(padded), LONGEST_UNPACKED + 1)
    except (ValueError, zlib.error):
        text = b""
    if not text or not unpacker.eof:
        raise ValueError(_("The study in it is missing or cut short. Copy the whole of it again."))
    data = read_object(text.decode(), LONGEST_UNPACKED)
    whole_number("The study's version", data.get("version"), 1, VERSION)
    return Record.from_data(migrations.migrated(data, migrations.STUDY).get("record"))
