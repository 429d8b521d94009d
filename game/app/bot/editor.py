"""The code, with its line numbers, and the files that it is one of."""

from game.app.bot.files import LARGEST_FILE, Files
from game.i18n.messages import _
from game.view.elements import VALUE, Element, button, element


def _numbers(count: int, marked: int) -> Element:
    """The page scrolls the current one into sight."""
    numbers = [f"{number}\n" for number in range(1, count + 1)]
    if not marked:
        return element("pre", "".join(numbers), aria_hidden="true")
    mark = element("mark", str(marked), aria_current="step")
    before, after = "".join(numbers[: marked - 1]), "\n" + "".join(numbers[marked:])
    return element("pre", before, mark, after, aria_hidden="true")


def _file_tools(files: Files, can_download: bool) -> Element:
    options = (element("option", element("code", label), value=id) for id, label in files.labels().items())
    chooser = element("input", type="file", accept=".py,.txt", data_limit=LARGEST_FILE, class_="unseen")
    return element(
        "div",
        element("select", *options, aria_label=_("Your bots"), data_change="choose", **{VALUE: files.id}),
        element("label", _("Open a file"), chooser, class_="button"),
        button(_("Download"), "download") if can_download else None,
        class_="row",
    )


def editor(files: Files, marked: int, can_download: bool) -> Element:
    """`marked` is the line of an error, or 0."""
    count = files.code.count("\n") + 1
    box = element(
        "textarea",
        aria_label=_("Your bot’s code"),
        aria_describedby="code-keys",
        data_input="code",
        rows=count + 1,
        wrap="off",
        spellcheck="false",
        autocapitalize="off",
        autocomplete="off",
        autocorrect="off",
        **{VALUE: files.code},
    )
    keys = _("Tab indents. To leave the code, press Escape and then Tab.")
    under = element(
        "div",
        element("p", keys, id="code-keys", class_="note"),
        button(_("New bot"), "add", class_="link"),
        button(_("Delete"), "delete", class_="link") if files.id in files.stored else None,
        class_="under",
    )
    code = element("div", _numbers(count, marked), box, class_="code")
    return element("div", _file_tools(files, can_download), code, under)
