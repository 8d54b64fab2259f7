"""Writes a palette PNG, several times faster than Pillow's encoder."""

import struct
from collections.abc import Sequence

from .colours import RGB

try:
    from isal import isal_zlib as zlib
except ImportError:  # isal has no wheel for some processors.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_PALETTE_COLOUR = 3
_LEVEL = 2


def encode(scanlines: bytes, width: int, height: int, palette: Sequence[RGB]) -> bytes:
    """`scanlines` holds each row as PNG wants it: a zero, for no filter, then palette indices."""
    header = struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _PALETTE_COLOUR)
    return b"".join(
        (
            _SIGNATURE,
            *_chunk(b"IHDR", header),
            *_chunk(b"PLTE", b"".join(map(bytes, palette))),
            *_chunk(b"IDAT", zlib.compress(scanlines, _LEVEL)),
            *_chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> tuple[bytes, ...]:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return len(data).to_bytes(4), kind, data, checksum.to_bytes(4)
