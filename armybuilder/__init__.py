"""The site: accounts, the builder, lists in and out, printing, the API and the commands."""
