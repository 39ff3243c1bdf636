"""Text files, in whichever encoding they were saved."""

from charset_normalizer import from_bytes

# Among every encoding, a short list of French names is mostly misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]


def decode(content: bytes) -> str:
    """Lines end in \\n."""
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10)
    # The library ranks “Ana🎲” below its garbled reading, but valid UTF-8 is no accident.
    text = str(
        max(readings, key=lambda r: r.encoding == "utf_8" and not r.raw.isascii(), default="")
    )
    return text.replace("\r\n", "\n").replace("\r", "\n")
