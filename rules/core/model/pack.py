"""What every game's pack has in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

Location = tuple[str | int, ...]


class Content(BaseModel):
    """A part of a pack. A misspelt field is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True)


# The newest format of a pack's files that this version reads.
PACK_FORMAT = 1


class Pack(Content):
    # Checked where files are read and not here, since a game's stored copy must open whatever it says.
    format: int = PACK_FORMAT
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
