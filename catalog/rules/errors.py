"""The one error that stands for input we cannot use, and the sizes past which we refuse it."""

MAX_MODELS = 1_000
MAX_UPLOAD_BYTES = 10 * 2**20
MAX_UNZIPPED_BYTES = 50 * 2**20
MAX_NESTING = 30
MAX_CARDS = 500
MAX_SPREADSHEET_ROWS = 10_000
MAX_RULE_LENGTH = 20_000
MAX_POINTS = 100_000_000
MAX_NAME_LENGTH = 80
MAX_NOTE_LENGTH = 2_000


class InputError(Exception):
    """Input that cannot be used. Each problem is a sentence for the person who supplied it.

    `args` are the problems as they were given, so a Message among them can still be stored, or sent to another process.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)

    @property
    def problems(self) -> tuple[str, ...]:
        """Plain texts in the reader's language, which may be cut and joined."""
        return tuple(problem[:1].upper() + problem[1:] for problem in map(str, self.args))

    def __str__(self) -> str:
        return "\n".join(self.problems)


class UnknownName(InputError):
    """`words` name nothing in the game, and `nearest` are the names that may have been meant.

    `cause` is the problem less its offer of those, for a page that shows them apart.
    """

    def __init__(self, problem: str, words: str = "", nearest: tuple[str, ...] = (), cause: str = "") -> None:
        super().__init__(problem)
        self.cause = cause or str(self)
        self.words, self.nearest = words, nearest


class Conflict(InputError):
    """The roster changed elsewhere, so that what was asked no longer makes sense."""
