"""The site: accounts, the builder, lists in and out, printing, the API and the commands."""

import catalog  # noqa: F401 (which serves the old paths of both packages)
