"""A power as a page to print. It needs no script, and asks for nothing else."""

from collections.abc import Sequence
from html import escape

from bot.look.chronicle.markup import blocks

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
@page { margin: 15mm; }
body { max-width: 46rem; margin: 0 auto; padding: 1rem; color: #111; background: #fff;
  font: 1rem/1.45 Charter, Georgia, "Noto Serif", serif; overflow-wrap: anywhere; }
h1 { margin: 0; padding-bottom: .2rem; border-bottom: 3px double; font-size: 2rem; }
h4 { margin: 1rem 0 .3rem; border-bottom: 1px solid #888; font-size: 1.1rem; break-after: avoid; }
p, ul, ol { margin: .4rem 0; }
ul { padding: 0; list-style: none; }
ul:has(li + li + li) { columns: 15rem; }
li { padding: .15rem 0; break-inside: avoid; }
header p, footer { color: #555; font-size: .85rem; }
footer { margin-top: 1.5rem; }
@media print { body { max-width: none; padding: 0; } html { font-size: 10.5pt; } }
"""


def printable(title: str, campaign: str, lines: Sequence[str]) -> bytes:
    """`lines` are in the bot's markup, so that the page and the message can't differ."""
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<header><p>{escape(campaign)}</p><h1>{escape(title)}</h1></header>",
        blocks(lines),
        "<footer>A power for Empires in Arms, set up by the Equality in Arms auction.</footer>",
        "</body>\n</html>\n",
    ]
    return "\n".join(parts).encode()
