"""The catalogue holds every message, each whole and with named placeholders."""

import ast
import re
from io import BytesIO
from string import Formatter

from babel.messages.pofile import read_po

from game.build.languages import TEMPLATE
from game.build.markup import proofed, translated
from tests.support import ROOT
from tools.messages import KEYWORDS, template


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_bytes() == template(), "Run make messages."


def test_placeholders_are_named_and_no_message_is_a_fragment():
    messages = [each for each in read_po(BytesIO(template())) if each.id]
    assert len(messages) > 200
    for message in messages:
        for text in message.id if message.pluralizable else [message.id]:
            assert all(
                name is None or name.isidentifier()
                for _, name, _, _ in Formatter().parse(re.sub("<code>.*</code>", "", text))
            ), text
            assert text == text.strip() and text[0] not in ",.;:)", text


def test_no_message_is_put_together_before_it_is_looked_up():
    for file in ROOT.glob("game/**/*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in KEYWORDS:
                assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), (file, call.lineno)


def test_markup_is_translated_sentence_by_sentence_and_stays_text():
    page = (
        '<p title="Al &amp; Bo" data-title="no">Press\n <kbd>Tab</kbd> now. '
        '<a href="x">Go</a> 4</p><script>if (a<b) go()</script>'
    )
    assert translated(page, lambda message: f'<{message}"') == (
        '<p title="&lt;Al &amp; Bo&quot;" data-title="no">&lt;Press <kbd>Tab</kbd> now.&quot; '
        '<a href="x">&lt;Go&quot;</a> 4</p><script>if (a<b) go()</script>'
    )


def test_markup_can_give_a_context_and_is_proof_against_page_translation():
    page = '<button data-context="result"><svg></svg>Draw</button><p>Draw</p>'
    assert translated(page, lambda key: {"result\x04Draw": "Remis"}.get(key, key)) == page.replace(
        "Draw", "Remis", 1
    )
    assert proofed('<option selected>5<bdi>Al</bdi><div id="board" class="board-root">') == (
        '<option value="5" selected>5<bdi translate="no">Al</bdi><div translate="no" id="board" class="board-root">'
    )
