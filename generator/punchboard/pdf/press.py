"""A PDF for a press: in CMYK, with the shop's profile as its output intent, and perhaps marked as PDF/X-1a."""

import hashlib
from collections.abc import Callable
from typing import Any

from reportlab.pdfbase import pdfdoc

from punchboard.pdf.cmyk import ProcessInks
from punchboard.pdf.document import PRINT_DPI, Document
from punchboard.pdf.objects import pdf_stream, pdf_value

_PDFX_VERSION = "PDF/X-1a:2003"


class _PdfxInfo(pdfdoc.PDFInfo):  # type: ignore[misc]
    def format(self, document: Any) -> bytes:
        """ReportLab writes a fixed set of keys, so the one that names the standard is put in after them."""
        usual = super().format(document).rstrip().removesuffix(b">>")
        return bytes(usual + f"/GTS_PDFXVersion ({_PDFX_VERSION})\n>>".encode())


class PressDocument(Document):
    def __init__(self, title: str, inks: ProcessInks, pdfx: bool = False, dpi: int = PRINT_DPI) -> None:
        """With `pdfx`, every page needs its boxes, and may hold only faces that have been flattened."""
        super().__init__(title, dpi=dpi, inks=inks)
        self._pdfx = pdfx
        document, catalog = self._document, self._document.Catalog
        condition = pdfdoc.PDFString(inks.profile.description)
        intent = {
            "Type": "/OutputIntent",
            "S": "/GTS_PDFX",
            "OutputConditionIdentifier": "(Custom)",
            "OutputCondition": condition,
            "Info": condition,
            "DestOutputProfile": document.Reference(pdf_stream(inks.profile.data, N=4)),
        }
        _add_key(catalog, "OutputIntents", [intent])
        if pdfx:
            document._pdfVersion = (1, 4)
            catalog.ViewerPreferences = None  # those that other documents have came after PDF 1.4
            usual, document.info = document.info, _PdfxInfo()
            for key in "title", "author", "subject", "creator":
                setattr(document.info, key, getattr(usual, key))

    def finish(self, progress: Callable[[int, int], None] = lambda done, total: None) -> bytes:
        for page in self._document.Pages.pages:
            # Shops tell files apart by their ID, which would otherwise depend on the title alone.
            self._document.updateSignature(hashlib.sha256(page.Contents.content).hexdigest())
            if not self._pdfx:
                _add_key(page, "Group", {"S": "/Transparency", "CS": ProcessInks.space})
        return super().finish(progress)


def _add_key(dictionary: Any, key: str, value: Any) -> None:
    """ReportLab writes only those keys of a catalog or page that the object lists."""
    dictionary.__NoDefault__ = [*dictionary.__NoDefault__, key]
    setattr(dictionary, key, pdf_value(value))
