"""Unit cards: what each says, how it is fitted and drawn, and where it goes on paper."""
