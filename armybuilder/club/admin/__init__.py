"""The admin’s pages for the site itself, which are for superusers alone."""
