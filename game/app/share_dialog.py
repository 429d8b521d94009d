"""The Share dialog: a picture and a link, and folded under them the record, all of one position."""

from game.formats.links import diagram_query
from game.formats.writer import write_record
from game.i18n.messages import _
from game.rules.record import Record
from game.view.elements import SVG, VALUE, Element, element, field, link
from game.view.picture import alt_text, picture
from game.view.svg import diagram


def _control(label: str, **attributes: str) -> Element:
    """A button that the shell serves by itself."""
    return element("button", label, type="button", **attributes)


def share_dialog(record: Record, address: str, can_download: bool, whole: Record | None) -> list[Element]:
    text = write_record(record)
    save_picture = _control(_("Save picture"), data_save="dots-and-boxes.png", data_content=picture(record))
    save_record = _control(_("Save record"), data_save="dots-and-boxes.txt", data_content=text)
    files = (save_record, link(_("Diagram"), diagram_query(record), class_="button")) if can_download else ()
    folded = [
        field(_("Record"), element("textarea", text, id="shared-record", readonly=True, rows=4)),
        element("div", _control(_("Copy record"), data_copy="shared-record"), *files, class_="row even"),
        *(_whole_analysis(write_record(whole), can_download) if whole and whole != record else ()),
    ]
    copy = _control(_("Copy link"), data_copy="shared-link", class_="primary", autofocus="")
    return [
        element("div", class_="shared", **{SVG: diagram(record, alt_text(record, {}))}),
        element("input", id="shared-link", aria_label=_("Link"), readonly=True, **{VALUE: address}),
        element("div", copy, save_picture if can_download else None, class_="row even"),
        element("details", element("summary", _("The record, as text")), element("div", *folded)),
    ]


def _whole_analysis(text: str, can_download: bool) -> list[Element]:
    box = element("textarea", text, id="shared-analysis", readonly=True, rows=3)
    save = _control(_("Save analysis"), data_save="dots-and-boxes-analysis.txt", data_content=text)
    copy = _control(_("Copy analysis"), data_copy="shared-analysis")
    return [
        field(_("The whole analysis, with every variation and comment"), box),
        element("div", copy, save if can_download else None, class_="row even"),
    ]
