"""The shape of an authored game's content: rows by table."""

from typing import Any

Row = dict[str, Any]
Content = dict[str, list[Row]]
