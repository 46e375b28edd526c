"""A community game's files, each stored once, and the sets of them that games and revisions use."""

from typing import Any

from django.db import models


class DataFile(models.Model):
    """A game system or catalogue, compressed, and named by the SHA-256 of its text."""

    hash = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.hash[:12]


class DataSet(models.Model):
    """One system's files as an import found them. It is to a community game what the tables are to an authored one."""

    hash = models.CharField(max_length=64, primary_key=True)
    listing: Any = models.JSONField(help_text="Each file's hash by its id, the factions, the currency and authors.")
    prices: Any = models.JSONField(help_text="Each faction's units with their costs, for showing what changed.")

    def __str__(self) -> str:
        return self.hash[:12]


class DataSetFile(models.Model):
    data_set = models.ForeignKey(DataSet, models.CASCADE, "members")
    # The database refuses to drop a file that an import has just begun to use.
    file = models.ForeignKey(DataFile, models.DO_NOTHING, "uses")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["data_set", "file"], name="file_once_per_data_set")]

    def __str__(self) -> str:
        return self.file_id[:12]
