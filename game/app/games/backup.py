"""Saves everything to one file, and merges such a file back in."""

from binascii import a2b_base64
from time import localtime

from game.app.screen import Screen
from game.i18n.messages import _, ngettext
from game.storage.backup import LONGEST_BACKUP, Restored, read_backup, restore, write_backup
from game.view.elements import button, element, field
from game.view.scene import Scene, sheet


class BackupScreen(Screen):
    _restored: Restored | None = None
    _problem = ""

    def scene(self) -> Scene:
        chooser = element("input", type="file", data_limit=LONGEST_BACKUP)
        return sheet(
            _("Backup"),
            element(
                "p",
                _(
                    "Your games, progress, rating, settings and online seats are only on this device. "
                    "One file takes them all to another."
                ),
            ),
            button(_("Save a backup"), "save", class_="primary") if self.page.can_download else None,
            element(
                "p",
                _("Keep the file to yourself: whoever has it can play in your online seats."),
                class_="note",
            ),
            element("h3", _("Restore a backup")),
            element("p", _("It is added to what is here already, and no game is replaced by an older copy.")),
            field(_("Choose a file"), chooser),
            element("p", " ".join(self._report()), role="status", class_="report"),
        )._replace(alert=self._problem)

    def _report(self) -> list[str]:
        if not self._restored:
            return []
        games, rooms, has_changed = self._restored
        if not has_changed:
            return [_("Everything in that backup is here already.")]
        return [
            _("The backup has been restored."),
            *[ngettext("It brought {count} game.", "It brought {count} games.", games)] * bool(games),
            *[ngettext("It brought {count} online seat.", "It brought {count} online seats.", rooms)]
            * bool(rooms),
        ]

    def act(self, action: str, value: str) -> None:
        if action == "save":
            name = "dots-and-boxes-backup-{}-{:02}-{:02}.json".format(*localtime(self.clock.now()))
            self.page.download(name, write_backup(self.ports.documents))
        elif action == "file":
            self._restored, self._problem = None, ""
            self.changed()  # so that the same answer twice is shown twice
            self.after_loading("decoder", lambda: self._restore(a2b_base64(value)))

    def _restore(self, file: bytes) -> None:
        try:
            self._restored = restore(self.ports.store, read_backup(file))
        except ValueError as error:
            self._problem = _("{cause} Nothing has been changed.", cause=error)
        else:
            self.page.reload_settings()
            self.page.keep_storage()
