"""The club’s own site: its name, logo, welcome and pages, the games that lead, and who may sign up."""
