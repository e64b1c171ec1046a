"""Characters that show nothing, as the insides of a regular expression's brackets."""

BREAKS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"
# With the fillers of Hangul, Khmer and Braille, which count as letters and symbols but are drawn as a gap.
BLANKS = r" \t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159"
# No text needs these. Some turn the rest of their line round.
CONTROLS = (
    r"\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    r"\ufeff\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
)
# These belong to the character before them, as in an emoji or an accented letter.
JOINERS = r"\u0300-\u036f\u180b-\u180d\u200c\u200d\u20d0-\u20ff\ufe00-\ufe0f\U000e0000-\U000e0fff"
