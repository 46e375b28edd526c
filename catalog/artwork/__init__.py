"""Colours, emblems, icons, maps and uploaded pictures."""
