"""Reads the package's data files: from disk, or in the browser from the bundle that holds them."""

from os.path import dirname


def read_data(name: str) -> bytes:
    data: bytes = __spec__.loader.get_data(f"{dirname(__file__)}/{name}")  # type: ignore[union-attr]
    return data
