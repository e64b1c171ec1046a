"""A chronicle as one HTML page that needs nothing else."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from bot.chronicle.model import Chronicle
from rules.core.long_work import yielding


def as_html(chronicle: Chronicle) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string((files(__package__) / "page.html").read_text("utf-8"))
    return "".join(yielding(template.generate(dict(chronicle))))
