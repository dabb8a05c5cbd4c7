"""What a cell shows, in three forms: MyST for the book, HTML for notebooks and text for nbval.

The text leaves out captions, so that rewording one changes no baseline.
"""

import base64
import html
import io
from typing import NamedTuple

import matplotlib.pyplot as plt
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Output(NamedTuple):
    myst: str
    html: str
    text: str

    def forms(self) -> dict[str, str]:
        # Jupyter would otherwise read two dollar signs in a stock's name as mathematics.
        inert = f'<div class="mathjax_ignore tex2jax_ignore">{self.html}</div>'
        return {"text/markdown": self.myst, "text/html": inert, "text/plain": self.text}

    def show(self) -> None:
        from IPython.display import display

        display(self.forms(), raw=True)


def paragraph(markdown: str) -> Output:
    return Output(markdown, _MARKDOWN.render(markdown), markdown)


def box(title: str, style: str, markdown: str) -> Output:
    return Output(
        f":::{{admonition}} {title}\n:class: {style}\n\n{markdown}\n:::",
        f"<blockquote><b>{title}</b>{_MARKDOWN.render(markdown)}</blockquote>",
        f"{title}. {markdown}",
    )


def table(label: str, caption: str, pipe_table: str) -> Output:
    return Output(
        f":::{{table}} {caption}\n:name: table-{label}\n\n{pipe_table}\n:::",
        _MARKDOWN.render(f"{caption}\n\n{pipe_table}"),
        pipe_table,
    )


def figure(label: str, caption: str, alt: str, drawn: Figure | None = None) -> Output:
    """The drawn or the current figure. It is closed, so that a notebook does not show it twice."""
    png, drawn = io.BytesIO(), drawn or plt.gcf()
    drawn.savefig(png, format="png")
    plt.close(drawn)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    alt = " ".join(alt.split())
    return Output(
        f":::{{figure}} {source}\n:name: figure-{label}\n:alt: {alt}\n\n{caption}\n:::",
        f'<figure><img src="{source}" alt="{html.escape(alt)}" width="720" style="max-width: 100%">'
        f"<figcaption>{_MARKDOWN.renderInline(caption)}</figcaption></figure>",
        f"Figure {label}",
    )


def folded(title: str, parts: list[Output]) -> Output:
    """Outputs behind a title that opens them."""
    myst, pages, texts = ("\n\n".join(form) for form in zip(*parts, strict=True))
    return Output(
        f"::::{{dropdown}} {title}\n\n{myst}\n::::",
        f"<details><summary>{_MARKDOWN.renderInline(title)}</summary>{pages}</details>",
        texts,
    )
