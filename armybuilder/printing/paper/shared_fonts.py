"""Pages of several PDFs are copied into one, which keeps each font once."""

from itertools import product

import pikepdf


class SharedFonts:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf = pdf
        self.embedded: dict[bytes, pikepdf.Object] = {}

    def _own(self, font: pikepdf.Object) -> pikepdf.Object:
        if "/DescendantFonts" not in font:  # one of bitmaps has no file to know it by
            return self.pdf.copy_foreign(font)
        program = font.DescendantFonts[0].FontDescriptor
        file = (program.FontFile2 if "/FontFile2" in program else program.FontFile3).read_raw_bytes()
        if file not in self.embedded:
            self.embedded[file] = self.pdf.copy_foreign(font)
        return self.embedded[file]

    def forms_of(self, pages: list[pikepdf.Page]) -> list[pikepdf.Object]:
        """The pages are all of one PDF, and have the first one's fonts."""
        resources = pages[0].Resources
        theirs = dict(resources.Font.items())
        for name in theirs:
            del resources.Font[name]  # or it would be copied with the pages, and take memory for every card
        forms = [self.pdf.copy_foreign(page.as_form_xobject()) for page in pages]
        for name, font in theirs.items():
            resources.Font[name] = font
        fonts = {name: self._own(font) for name, font in theirs.items()}
        for form, name in product(forms, fonts):
            form.Resources.Font[name] = fonts[name]  # in place, since the drawings within a page use the same list
        return forms
