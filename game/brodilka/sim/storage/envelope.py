"""The wrapping of a save or a replay on disk: MessagePack, compressed, with its kind and version."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from brodilka.content.schema import spelled_out
from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.files import MEGABYTE, read_bytes, write_atomically
from brodilka.sim.storage.migrations import MIGRATIONS

T = TypeVar("T")
SAVE_VERSION = len(MIGRATIONS) + 1  # of saves and replays alike
MAX_MEGABYTES = 1024  # once unpacked
DAMAGE = ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error, msgspec.MsgspecError


class Envelope(msgspec.Struct):
    brodilka: str  # "save" or "replay"
    version: int
    body: msgspec.Raw = msgspec.Raw()  # a newer version may hold it in another way


def write(path: Path, kind: str, stored: object) -> None:
    body = zlib.compress(msgspec.msgpack.encode(spelled_out(stored)), level=1)
    write_atomically(path, msgspec.msgpack.encode({"brodilka": kind, "version": SAVE_VERSION, "body": body}))


def read(path: Path, kind: str, schema: type[T]) -> T:
    try:
        envelope = msgspec.msgpack.decode(read_bytes(path, MAX_MEGABYTES), type=Envelope)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: is not a Brodilka {kind}, or is damaged: {error}") from error
    if envelope.brodilka != kind:
        raise BadInput(f"{path}: is a {envelope.brodilka}, not a {kind}")
    if envelope.version > SAVE_VERSION:
        raise NewerFile(
            f"{path}: is version {envelope.version}, from a newer Brodilka; "
            f"this one reads up to version {SAVE_VERSION}"
        )
    with blaming(path):
        unpacker = zlib.decompressobj()
        packed = unpacker.decompress(
            msgspec.msgpack.decode(envelope.body, type=bytes), MAX_MEGABYTES * MEGABYTE
        )
        if not unpacker.eof:
            raise ValueError(f"it is cut short, or larger than {MAX_MEGABYTES} MB")
        body = msgspec.msgpack.decode(packed)
        for migrate in MIGRATIONS[max(envelope.version, 1) - 1 :]:
            migrate(kind, body)
        return msgspec.convert(body, schema, builtin_types=(bytes,))


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Whatever goes wrong in unpacking a file is that file's fault."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{path}: {error}") from error
    except DAMAGE as error:
        raise BadInput(f"{path}: is damaged: {error}") from error
