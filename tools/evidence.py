"""The Sphinx extension that quotes recorded numbers, and leads links to their evidence."""

from __future__ import annotations

import os
from pathlib import PurePosixPath
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.nodes import make_refnode

from tools.pages import evidence, recorded_text

LOGGER = logging.getLogger(__name__)


class RecordedNumber(SphinxRole):
    """``{eval}`` reads the record and not a kernel, so it works where a chapter has stopped."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            text = recorded_text(self.text, PurePosixPath(self.env.docname).name)
        except ValueError as error:
            LOGGER.warning(str(error), location=self.get_location())
            return [], []
        return [nodes.inline(text, text, classes=["recorded"])], []


class EvidenceLinks(SphinxPostTransform):
    """On another study, a European number leads to the recorded copy of its table or figure.

    A link to a result that the study cannot give leads to that copy too, or else to the chapter.
    """

    default_priority = 5  # before MyST resolves the links

    def run(self, **options: Any) -> None:
        labels = self.env.get_domain("std").anonlabels
        kinds = nodes.reference | pending_xref
        for link in list(self.document.findall(lambda node: isinstance(node, kinds))):
            label = link.get("refid") or link.get("reftarget", "")
            if not (found := evidence(label)) or f"book/{found.page}" not in self.env.found_docs:
                continue
            wanted = [found.recorded, label] if _is_european(link) else [label, found.recorded]
            places = [labels[name] for name in wanted if name in labels]
            if not places and os.environ["LQLIB_STUDY"] == "european":
                LOGGER.warning(f"There is no {label}.", location=link)
            page, anchor = places[0] if places else (f"book/{found.page}", "")
            builder, text = self.app.builder, link.children
            link.replace_self(make_refnode(builder, self.env.docname, page, anchor, text))


def _is_european(link: nodes.Element) -> bool:
    """Whether a link quotes a recorded number, or stands in a recorded table."""
    holder = link
    while holder is not None and not isinstance(holder, nodes.table):
        holder = holder.parent
    if holder is not None and any("-recorded-" in name for name in holder["ids"]):
        return True
    return any("recorded" in part["classes"] for part in link.findall(nodes.inline))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("eval", RecordedNumber(), override=True)
    app.add_post_transform(EvidenceLinks)
    return {"parallel_read_safe": True}
