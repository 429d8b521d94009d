"""An embed's storage is its own, so its link to the full page brings the saves that its address names."""

import re
from binascii import crc32

from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.json_text import read_object, write_object
from game.formats.links import Fields
from game.i18n.messages import _
from game.storage.kind import LONGEST_ITEM
from game.storage.revisions import GAME
from game.storage.saves import Saves
from game.storage.store import MemoryStore

NAMING_A_SAVE = ("game", "work", "of")
MOST_SAVES = 8


class TransferScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        address = _take_in(fields, self.saves)
        self.clock.after(0, lambda: self.navigator.redirect(address))


def _take_in(address: Fields, saves: Saves) -> Fields:
    """Gives the address of the copies. They write over nothing, and one link followed twice gives one game."""
    text, brought = address["#saves"], Saves(MemoryStore(), lambda message: None)
    prefix = f"{crc32(text.encode(errors='replace')):08x}"
    try:
        listed = read_object(text, LONGEST_ITEM)
        ids = [id for id in listed if re.fullmatch("[0-9a-z-]{1,40}", id)][:MOST_SAVES]
        for id in ids:
            brought.store.set(GAME.key(id), write_object(listed[id]))
        found = [save for id in ids if (save := brought.load(id))]
        if len(found) < len(listed):
            raise ValueError("A save cannot be read.")
    except ValueError as error:
        raise ValueError(_("The game in it is damaged or cut short. Copy the whole of it again.")) from error
    for save in found:
        # Anybody can write a link, so a game that has begun counts for no rating here.
        table = save.table._replace(counts_for="").counting()
        if not saves.load(prefix + save.id):
            saves.save(save._replace(id=prefix + save.id, table=table))
        if table.mode != "analysis":
            saves.offer_current(prefix + save.id)
    renamed = {name: prefix + address[name] for name in NAMING_A_SAVE if address.get(name) in listed}
    return {name: value for name, value in address.items() if name != "#saves"} | renamed
