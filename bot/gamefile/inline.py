"""Converting between a paragraph's Markdown and the text that Discord shows.

Shown text keeps its lines, bullets and emphasis, and no other markup.
"""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from bot.names import tidy

# Turns a picture's path into the line that replaces the picture in a text.
Pictures = Callable[[str], str]

_MARKDOWN = MarkdownIt("commonmark")
_MARKUP = re.compile(r"[\\`*_\[<&^]|==")
_EMBED = re.compile(r"!\[\[([^\[\]|<>\n]+)[^\[\]\n]*\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]\n]*[|#/])?([^\[\]|#/\n]+)\]\]")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]+)==")
# A footnote's mark, and the id that Obsidian gives a paragraph.
_REFERENCE = re.compile(r"\[\^\w+\](?!:)| \^[\w-]+$", re.MULTILINE)
_TAG = re.compile(
    r"</?(?:[abipus]|em|strong|span|div|font|mark|center|small|su[bp]|summary|blockquote)\b"
)
_SOURCE = re.compile(r"<img\b[^>]*\bsrc=[\"']([^\"']+)")
_BULLET = re.compile(r"^\s*(?:\\?[-*+]\s|[•·◦▪●○■‣⁃\uf0b7])\s*")
_RULE = re.compile(r"[\s|:]*(?:\\?[-*_=~][\s|:]*){3,}")


def shown(
    markdown: str, env: EnvType | None = None, pictures: Pictures = str, *, code: bool = False
) -> str:
    """Convert Markdown to text for Discord, keeping only its lines, bullets and emphasis.

    `env` has the file's link references, `pictures` gives the line that replaces a picture, and
    `code` keeps backticks.
    """
    lines = (_flat(one) for one in markdown.split("\n") if not is_rule(one))
    paragraphs = re.split(r"\n\s*\n", "\n".join(lines))
    return tidied("\n\n".join("".join(_words(one, env, pictures, code)) for one in paragraphs))


def plain(markdown: str) -> str:
    """Strip a title or a setting of its Markdown, leaving its words on one line."""
    if not _MARKUP.search(markdown):
        return tidy(markdown)
    texts = (one.content for one in _tokens(markdown, None) if one.type in ("text", "code_inline"))
    return tidy("".join(texts))


def sources(markdown: str, env: EnvType) -> list[str]:
    """List the paths or addresses of the pictures in some Markdown."""
    return [name for one in _tokens(markdown, env) if (name := _source(one))]


def is_rule(line: str) -> bool:
    """Say whether the line only divides, as “---” or the row below a table's header does."""
    return len(line) < 500 and bool(_RULE.fullmatch(line))


def tidied(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.split("\n")))).strip()


def literal(line: str) -> str:
    """Escape a line so that nothing in it is read as markup, a comment, a label or a setting."""
    special = r"^\S|[\\`*_\[<&%:：|{#^]|=(?==)|(?<=\()\S"
    return re.sub(special, lambda found: f"&#{ord(found[0])};", line)


def _flat(line: str) -> str:
    """Make a heading bold, join a table row's cells with dots, and make any bullet a dash."""
    text = line.strip()
    if heading := re.fullmatch(r"#{1,6} +\**(.*[^\s*])\**", text):
        return f"**{heading[1]}**"
    if len(text) > 2 and text[0] == text[-1] == "|":
        return " · ".join(filter(None, map(str.strip, re.split(r"(?<!\\)\|", text))))
    return _BULLET.sub("- ", line)


def _tokens(markdown: str, env: EnvType | None) -> list[Token]:
    markdown = _WIKI_LINK.sub(r"\1", _EMBED.sub(r"![](<\1>)", markdown))
    markdown = _REFERENCE.sub("", _HIGHLIGHT.sub(r"\1", markdown))
    return _MARKDOWN.parseInline(markdown, env)[0].children or []


def _source(token: Token) -> str | None:
    if token.type == "image":
        return unquote(str(token.attrs["src"])) or "?"
    found = _SOURCE.match(token.content) if token.type == "html_inline" else None
    return unquote(found[1]) if found else None


def _words(paragraph: str, env: EnvType | None, pictures: Pictures, code: bool) -> Iterator[str]:
    if not _MARKUP.search(paragraph):
        yield paragraph
        return
    # Emphasis is closed at each line's end, since a line is drawn by itself.
    marks: list[str] = []
    address = ""
    for token in _tokens(paragraph, env):
        kind, content = token.type, token.content
        if kind in ("em_open", "strong_open"):
            marks.append("**" if kind == "strong_open" else token.markup)
            yield marks[-1]
        elif kind in ("em_close", "strong_close"):
            yield marks.pop()
        elif kind.endswith("break") or (kind == "html_inline" and content.startswith("<br")):
            yield f"{''.join(reversed(marks))}\n{''.join(marks)}"
        elif name := _source(token):
            yield f"\n\n{pictures(name)}\n\n"
        elif kind == "link_open":
            href = str(token.attrs["href"])
            address = f" ({href})" if href.startswith("http") and not token.info else ""
        elif kind == "link_close":
            yield address
        elif kind == "code_inline" and code:
            yield f"`{content}`"
        elif not (kind == "html_inline" and _TAG.match(content)):
            yield content
