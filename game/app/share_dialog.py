"""The Share dialog: a link, a record and a picture, all of one position."""

from game.formats.links import diagram_query
from game.formats.writer import write_record
from game.i18n.messages import _
from game.rules.record import Record
from game.view.elements import VALUE, Element, element, field, link
from game.view.picture import picture


def _control(label: str, **attributes: str) -> Element:
    """A button that the shell serves by itself."""
    return element("button", label, type="button", **attributes)


def share_dialog(record: Record, address: str, can_download: bool, whole: Record | None) -> list[Element]:
    text = write_record(record)
    address_box = element("input", id="shared-link", readonly=True, **{VALUE: address})
    parts = [
        element(
            "div",
            field(_("Link"), address_box),
            _control(_("Copy link"), data_copy="shared-link"),
            class_="row",
        ),
        field(_("Record"), element("textarea", text, id="shared-record", readonly=True, rows=4)),
        element(
            "div",
            _control(_("Copy record"), data_copy="shared-record"),
            link(_("Import a record"), "view=import", class_="button"),
            class_="row even",
        ),
    ]
    if can_download:
        save_record = _control(_("Save record"), data_save="dots-and-boxes.txt", data_content=text)
        save_picture = _control(
            _("Save picture"), data_save="dots-and-boxes.png", data_content=picture(record)
        )
        diagram = link(_("Diagram"), diagram_query(record), class_="button")
        parts.append(element("div", save_record, save_picture, diagram, class_="row even"))
    if whole and whole != record:
        parts += _whole_analysis(write_record(whole), can_download)
    return parts


def _whole_analysis(text: str, can_download: bool) -> list[Element]:
    box = element("textarea", text, id="shared-analysis", readonly=True, rows=3)
    save = _control(_("Save analysis"), data_save="dots-and-boxes-analysis.txt", data_content=text)
    copy = _control(_("Copy analysis"), data_copy="shared-analysis")
    return [
        field(_("The whole analysis, with every variation and comment"), box),
        element("div", copy, save if can_download else None, class_="row even"),
    ]
