"""Made-up languages with no Latin letter in them, so that any text which bypasses the catalogue stands out."""

import re
from functools import cache
from io import BytesIO
from string import ascii_letters

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from game.build.languages import ENGLISH, LANGUAGES, TEMPLATE, Catalogue, forms_of

BY_TAG = {language.tag: language for language in LANGUAGES}
ALPHABETS = {"ltr": "абцдефгніјклмиорѕятзувшхчж", "rtl": "ابتثجحخدذرزسشصضطظعغفقكلمنه"}
KEPT = re.compile(r"(\{\w+\}|<code>.*?</code>|</?\w+>)")


def pseudo(text, direction="ltr"):
    """About a third longer, as German is."""
    letters = ALPHABETS[direction]
    table = str.maketrans(ascii_letters, letters + letters.upper())
    parts = KEPT.split(text)
    parts[::2] = [re.sub("[aeo]", r"\g<0>\g<0>", part).translate(table) for part in parts[::2]]
    return "".join(parts)


def pseudo_catalog(language, template=None):
    catalog = Catalog(locale=language.locale, header_comment="# Glossary: none. No native speakers.")
    catalog.mime_headers = [("Plural-Forms", language.plural_forms)]
    for message in read_po(BytesIO(template or TEMPLATE.read_bytes())):
        if message.id:
            text = pseudo(forms_of(message.id)[-1], language.direction)
            forms = tuple(f"{text}{'!' * at}" for at in range(len(language.plurals)))
            catalog.add(message.id, forms if message.pluralizable else text, context=message.context)
    return catalog


@cache
def pseudo_catalogue(tag):
    language = BY_TAG[tag]
    return Catalogue(language, Catalog() if language == ENGLISH else pseudo_catalog(language))


def english_in(texts):
    """Those with a Latin word, apart from addresses, room codes, quoted input and the "and" of a German list."""
    return sorted(
        {
            text
            for text in texts
            if re.search("[A-Za-z]{2}", re.sub(r"https?:\S+|'[^']*'|\b\w{5}-\w{5}\b| und ", "", text))
        }
    )
