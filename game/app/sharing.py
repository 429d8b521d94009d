"""Opens the Share dialog, whose code loads when it is first asked for."""

from collections.abc import Callable

from game.app.ports import Loader, Page
from game.rules.messages import _
from game.rules.record import Record
from game.table.settings import Fields, position_fields


class Sharing:
    def __init__(self, page: Page, loader: Loader, link: Callable[[Fields], str]) -> None:
        self._page, self._loader, self._link = page, loader, link

    def offer(self, record: Record, address: Fields | None = None, whole: Record | None = None) -> None:
        """The link is to the record's position, unless another address is given. `whole` is its analysis."""

        def loaded(failure: str) -> None:
            if failure:
                return self._page.warn(failure)
            from game.view.sharing import share_dialog

            parts = share_dialog(
                record, self._link(address or position_fields(record)), self._page.can_download, whole
            )
            return self._page.open_dialog(_("Share"), parts, _("Close"))

        self._loader.load("sharing", loaded)
