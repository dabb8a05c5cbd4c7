// Links show their evidence, Back keeps the folds, and nothing is hidden on a small screen.

const SMALLEST_FORMULA = 0.72;
const NARROW_SCREEN = 600;
const NUMBER = /\d[\d,]*\.\d+|\d+(?:,\d{3})*/g;
const CITED = /\d[\d,]*\.\d+|\d+(?=%)/g;

const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const visited = wentBack ? history.state : null;
const folds = () => [...document.querySelectorAll("article details")];

function rememberFolds(more = {}) {
  history.replaceState({ open: folds().map((fold) => fold.open), ...more }, "");
}

// The page that a link leads to marks the numbers of the link's text.
function follow(link) {
  rememberFolds({ top: scrollY });
  const quoted = [...link.querySelectorAll(".recorded")].map((part) => part.textContent).join(" ");
  const numbers = [...(quoted.match(NUMBER) ?? []), ...(link.textContent.match(CITED) ?? [])];
  sessionStorage.setItem("cited", JSON.stringify({ hash: link.hash, numbers }));
  if (link.href === location.href) setTimeout(showTarget);
}

function showTarget() {
  const target = document.querySelector("article :target");
  if (!target) return;
  for (const fold of folds()) fold.open ||= fold.contains(target);
  fitToScreen();
  target.scrollIntoView({ behavior: "instant" });
  if (!target.matches("table, figure")) return;
  const cited = JSON.parse(sessionStorage.getItem("cited"));
  const numbers = cited?.hash === location.hash ? cited.numbers : [];
  const parts = [...target.querySelectorAll("td, caption .caption-text, figcaption .caption-text")];
  const holds = (part, number) => part.textContent.match(NUMBER)?.includes(number) ?? false;
  for (const part of parts) part.classList.toggle("cited", numbers.some((n) => holds(part, n)));
  for (const number of numbers) {
    parts.find((part) => holds(part, number))?.scrollIntoView({ behavior: "instant", block: "nearest" });
  }
}

function arrive() {
  const { open, top } = visited ?? {};
  if (!open) return showTarget();
  folds().forEach((fold, place) => (fold.open = open[place]));
  fitToScreen();
  if (top !== undefined) scrollTo({ top, behavior: "instant" });
}

function showScrollCue(box) {
  const scrolls = box.scrollWidth > box.clientWidth + 1;
  const hasCue = box.previousElementSibling?.classList.contains("scroll-cue");
  if (scrolls && !hasCue) {
    box.insertAdjacentHTML("beforebegin", '<p class="scroll-cue">Scroll sideways for more →</p>');
  } else if (!scrolls && hasCue) {
    box.previousElementSibling.remove();
  }
}

// A column that scrolls out of view can leave "0.31" of "−0.31". So each row becomes a card.
function stackIfTooWide(box) {
  const table = box.querySelector("table.table");
  if (!table?.tHead) return;
  table.classList.remove("stacked");
  if (box.clientWidth > NARROW_SCREEN || box.scrollWidth <= box.clientWidth + 1) return;
  table.classList.add("stacked");
  for (const cell of table.querySelectorAll("tbody td")) {
    cell.dataset.heading = table.tHead.rows[0].cells[cell.cellIndex].textContent.trim();
  }
}

function fitFormula(box) {
  const formula = box.querySelector("mjx-container");
  if (!formula) return;
  formula.style.zoom = "";
  const room = box.clientWidth - (box.querySelector(".eqno")?.offsetWidth ?? 0) - 8;
  const needed = formula.querySelector("mjx-math").getBoundingClientRect().width;
  if (needed > room) formula.style.zoom = Math.max(room / needed, SMALLEST_FORMULA);
}

function fitToScreen() {
  for (const box of document.querySelectorAll("article .pst-scrollable-table-container")) {
    stackIfTooWide(box);
    showScrollCue(box);
  }
  for (const box of document.querySelectorAll("article div.math")) {
    fitFormula(box);
    showScrollCue(box);
  }
}

function enlarge(image) {
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.innerHTML = '<button type="button">Close</button>';
  dialog.append(Object.assign(new Image(), { src: image.src, alt: image.alt }));
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

// A search result quotes the prose around the match, without code or the source of formulas.
function quoteProseInSearch() {
  if (typeof Search === "undefined") return;
  const toText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const noise = ".cell_input, details.hide, .math, .onlyprint, .csv-link, .viewcode-link";
    page.querySelectorAll(noise).forEach((part) => part.remove());
    return toText(page.documentElement.outerHTML, anchor);
  };
}

// Sphinx ranks a function above the chapter that explains its method, unless it is told otherwise.
function rankChaptersFirstInSearch() {
  if (typeof Scorer === "undefined") return;
  Scorer.score = ([page, , , , score]) => (page === "book/api" ? score - 10 : score);
}

document.addEventListener("DOMContentLoaded", () => {
  quoteProseInSearch();
  rankChaptersFirstInSearch();
  for (const image of document.querySelectorAll("article figure img")) {
    image.tabIndex = 0;
    image.title = "Enlarge";
    image.addEventListener("click", () => enlarge(image));
    image.addEventListener("keydown", (event) => event.key === "Enter" && enlarge(image));
  }
  document.addEventListener("toggle", fitToScreen, true);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link) follow(link);
  });
  // The text's width also changes after the window's, and whenever a sidebar slides in or out.
  const refit = new ResizeObserver(() => requestAnimationFrame(fitToScreen));
  document.querySelectorAll("article.bd-article").forEach((article) => refit.observe(article));
});
window.addEventListener("hashchange", () => history.state || showTarget());
window.addEventListener("load", async () => {
  // Formulas change the page's height, and so the place of a link's target.
  await window.MathJax?.startup?.promise;
  fitToScreen();
  arrive();
});
