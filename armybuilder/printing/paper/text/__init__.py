"""Text that is written straight into a PDF, by cards and sheets alike: how it is measured, broken and lettered."""
