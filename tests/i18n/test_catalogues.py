"""Each language's catalogue is whole and sound, and the check that says so can fail."""

import gettext
from io import BytesIO

import pytest
from babel import Locale
from babel.messages.pofile import read_po

from game.build.languages import LANGUAGES, LOCALES, Catalogue
from game.i18n.messages import _, format_date, format_list, format_number, ngettext, pgettext
from tests.i18n.pseudo import BY_TAG, pseudo_catalog
from tools.check_catalogue import faults, faults_in
from tools.messages import updated, written

TEMPLATE = b"""
msgid "Press <kbd>U</kbd>, {name}."
msgstr ""

msgctxt "result"
msgid "Draw"
msgstr ""

msgid "{count} box"
msgid_plural "{count} boxes"
msgstr[0] ""
msgstr[1] ""
"""
RUSSIAN = BY_TAG["ru"]
SOUND = written(RUSSIAN, pseudo_catalog(RUSSIAN, TEMPLATE)).decode()


def read(text):
    return read_po(BytesIO(text.encode()))


def faults_of(text, template=TEMPLATE):
    return list(faults(RUSSIAN, read(text), read(template.decode())))


@pytest.mark.parametrize("file", sorted(LOCALES.glob("*.po")), ids=lambda file: file.name)
def test_a_catalogue_is_sound(file):
    assert faults_in(file) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgctxt "result"\n', "", "is missing"),
        ('msgstr "Дяааш"', 'msgstr ""', "has no translation"),
        ('msgctxt "result"', '#, fuzzy\nmsgctxt "result"', "fuzzy"),
        ('msgctxt "result"', '#~ msgid "Old"\n#~ msgstr "Старый"\n\nmsgctxt "result"', "no longer a message"),
        ("msgstr[2]", "# ", "needs 3 form"),
        ("nplurals=3", "nplurals=4", "Plural-Forms"),
        ("У</kbd>, {name}", "У</kbd>, {имя}", "placeholders"),
        ("У</kbd>, {name}", "У</kbd>, {name} {", "braces"),
        ('msgstr[0] "{count}', 'msgstr[0] "1', "placeholders"),
        ("<kbd>У</kbd>", "<b>У</b>", "tags"),
        ("<kbd>У</kbd>", "</kbd>У<kbd>", "tags"),
        ("# Glossary", "# Words", "Glossary"),
    ],
)
def test_each_kind_of_fault_is_named(old, new, fault):
    assert faults_of(SOUND) == []
    assert fault in " ".join(faults_of(SOUND.replace(old, new)))


def test_an_update_keeps_what_it_can_and_leaves_the_rest_to_a_translator():
    assert written(RUSSIAN, updated(read(SOUND), TEMPLATE)).decode() == SOUND
    template = TEMPLATE.replace(b"Press", b"Now press").replace(b'"Draw"', b'"Nobody wins"')
    assert faults_of(written(RUSSIAN, updated(read(SOUND), template)).decode(), template) == [
        "“Now press <kbd>U</kbd>, {name}.” is marked fuzzy",
        "“result: Nobody wins” has no translation",
    ]


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.tag)
def test_translators_tools_and_the_browser_agree_on_plurals(language):
    categories, index = (
        language.plurals,
        gettext.c2py(language.plural_forms.partition("; plural=")[2].rstrip(";")),
    )
    unicode_rule = Locale.parse(language.locale).plural_form
    assert [categories[index(count)] for count in range(250)] == [*map(unicode_rule, range(250))]


def test_a_context_is_never_shown_and_a_fuzzy_message_stays_english():
    assert pgettext("result", "Draw") == "Draw"
    with Catalogue(RUSSIAN, read(SOUND.replace('msgid "Press', '#, fuzzy\nmsgid "Press'))).installed():
        assert (pgettext("result", "Draw"), _("Draw")) == ("Дяааш", "Draw")
        assert _("Press <kbd>U</kbd>, {name}.", name="Al") == "Press <kbd>U</kbd>, Al."
        assert [ngettext("{count} box", "{count} boxes", count).count("!") for count in (21, 3, 11)] == [
            0,
            1,
            2,
        ]


def test_english_numbers_dates_and_lists():
    assert [format_number(1500), format_number(12345.67, 1)] == ["1500", "12,345.7"]
    assert format_date(1_780_488_000) in ("3 Jun 2026", "4 Jun 2026")  # noon in London
    assert [format_list(list("ABC")[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]


def test_a_sign_stays_before_its_number_in_a_right_to_left_sentence():
    template = b'msgid "Turn *{before} into *2."\nmsgstr ""\n'
    catalogue = Catalogue(BY_TAG["ar"], pseudo_catalog(BY_TAG["ar"], template))
    said = catalogue.gettext("Turn *{before} into *2.")
    assert "\u2066*\u2068{before}\u2069\u2069" in said and "\u2066*2\u2069" in said
