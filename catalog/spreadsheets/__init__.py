"""Units, equipment and abilities as CSV and XLSX, out and back in."""
