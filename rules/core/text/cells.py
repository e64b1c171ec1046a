"""How a table's cells are named and left blank."""

# What people write in a cell that they mean to leave empty.
BLANKS = ("无", "-", "--", "—", "——", "/", "\\")


def column_letters(number: int) -> str:
    """1 is A, and 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
