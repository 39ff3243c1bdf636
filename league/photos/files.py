"""Opens a photo, or one page of a scanner's PDF, as a picture of a workable size."""

import io
import warnings

from PIL import Image

from league.photos.reading import MOST_MEGAPIXELS, MOST_PAGES, Flaw, Unusable

_LONG_SIDE = 2200
_FORMATS = "JPEG", "PNG", "WEBP", "AVIF", "TIFF"
_HEIC_BRANDS = b"ftyphei", b"ftyphev", b"ftypmif"


def open_page(content: bytes, page: int) -> tuple[Image.Image, int]:
    """With the number of pages. EXIF is ignored, since the sheet itself says which way is up."""
    if content.startswith(b"%PDF"):
        return _page_of_pdf(content, page)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
            raise Unusable(Flaw.TOO_MANY_PIXELS)
        shrunk = 1600 / max(image.size)
        image.draft("RGB", (int(image.width * shrunk) + 1, int(image.height * shrunk) + 1))
        image.load()
        picture = image if image.mode == "RGB" else image.convert("RGB")
    except Image.DecompressionBombError as error:
        raise Unusable(Flaw.TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError) as error:
        is_heic = content[4:].startswith(_HEIC_BRANDS)
        raise Unusable(Flaw.HEIC if is_heic else Flaw.NOT_A_PICTURE) from error
    picture.thumbnail((_LONG_SIDE, _LONG_SIDE))
    return picture, 1


def _page_of_pdf(content: bytes, number: int) -> tuple[Image.Image, int]:
    import pypdfium2  # only a scanner's file pays for it

    try:
        with pypdfium2.PdfDocument(content) as pdf:
            if len(pdf) > MOST_PAGES:
                raise Unusable(Flaw.TOO_MANY_PAGES)
            page = pdf[number]
            drawn = page.render(_LONG_SIDE / max(page.get_size()))
            return drawn.to_pil().convert("RGB"), len(pdf)
    except (pypdfium2.PdfiumError, ValueError) as error:
        raise Unusable(Flaw.NOT_A_PICTURE) from error
