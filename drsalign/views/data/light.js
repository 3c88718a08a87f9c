// Lights the words of whatever is pointed at or chosen, brings them into view, and says what it means.
//
//   data-at        offsets into the text, in pairs: start, end, start, end
//   data-entity    a number that all mentions of one thing share
//   data-term      concepts and predicates, which data-glossary explains
//   data-about     a sentence to show
//   data-sentence  the offsets of the sentence that a section is about
//   <var>          a variable, tied to all of the same name
//
// One set of listeners serves every document, however many a page or a notebook holds.
window.drsalignLight ??= (() => {
  const POINTABLE = "[data-at], [data-term], [data-about], article var";
  const ROW = ".fact, .row";
  const MARGIN = 12; // Pixels kept clear round whatever is brought into view.
  const MOST_QUOTED = 3; // More facts than this would make the card hide the text.

  const all = (root, selector) => [...(root?.querySelectorAll(selector) ?? [])];
  const ours = (element, selector) => (element?.closest?.(".drsalign") ? element.closest(selector) : null);
  const proseOf = (element) => element.closest("article")?.querySelector(".prose");
  const rect = (element) => element.getBoundingClientRect();
  const isShown = (element) => element.checkVisibility();

  // What is tied to what

  const numbers = (list) => (list ? list.split(" ").map(Number) : []);
  const parsed = new WeakMap();
  function offsets(element) {
    if (!parsed.has(element)) parsed.set(element, numbers(element.dataset.at));
    return parsed.get(element);
  }

  function overlap(a, b) {
    for (let i = 0; i + 1 < a.length; i += 2)
      for (let j = 0; j + 1 < b.length; j += 2) if (a[i] < b[j + 1] && b[j] < a[i + 1]) return true;
    return false;
  }

  function wordsAt(spans, article) {
    return all(article, ".prose [data-at]").filter((word) => overlap(spans, offsets(word)));
  }

  /** The other uses of a variable. The words of a referent are those of its concepts. */
  function variableTies(variable, article) {
    const kin = all(article, "var").filter((other) => other.textContent === variable.textContent);
    const side = (element) => element.closest(".system") !== null;
    const isDefining = (other) => other.matches(".box b ~ var") && side(other) === side(variable);
    const concepts = kin.filter(isDefining).map((other) => other.closest("p"));
    const words = wordsAt(concepts.flatMap(offsets), article);
    return { words, rows: [], kin, terms: concepts.map((concept) => concept.dataset.term) };
  }

  function ties(element) {
    const article = element.closest("article");
    if (element.matches("var")) return variableTies(element, article);
    const spans = offsets(element);
    const entity = element.closest("[data-entity]")?.dataset.entity;
    const kin = entity ? all(article, `[data-entity="${entity}"]`) : [];
    const terms = (element.dataset.term ?? "").split(" ");
    if (!element.closest(".prose")) return { words: wordsAt(spans, article), rows: [], kin, terms };
    const lines = all(article, `${ROW}, .fact [data-at], details[open] .box [data-at]`);
    const rows = lines.filter((line) => overlap(spans, offsets(line)) && isShown(line));
    return { words: [element], rows, kin, terms };
  }

  // Bringing into view

  /** The part of the window that a text does not cover, where it is pinned above an element and not beside it. */
  function clearing(element) {
    const prose = proseOf(element);
    const pane = prose && !prose.contains(element) && rect(prose);
    const isAbove = pane && pane.left < rect(element).right && rect(element).left < pane.right;
    const isPinned = isAbove && prose.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    return { top: isPinned ? pane.height : 0, covered: isPinned ? Math.max(pane.bottom, 0) : 0 };
  }

  function isInView(element) {
    return rect(element).top >= clearing(element).covered - 1 && rect(element).bottom <= innerHeight + 1;
  }

  function scrollPageTo(element) {
    if (isInView(element)) return;
    const top = clearing(element).top + MARGIN;
    element.style.scrollMargin = `${top}px 0 ${MARGIN}px`;
    element.scrollIntoView({ block: rect(element).height > innerHeight - top ? "start" : "nearest" });
  }

  /** Scrolls the text alone, so that nothing moves under the mouse. Words too far apart yield to `main`. */
  function scrollTextTo(words, main = words[0]) {
    if (!main) return;
    const pane = main.closest(".prose");
    const top = Math.max(rect(pane).top, 0);
    const bottom = Math.min(rect(pane).bottom, innerHeight);
    let [from, to] = [rect(words[0]).top, rect(words.at(-1)).bottom];
    if (to - from > bottom - top) [from, to] = [rect(main).top, rect(main).bottom];
    if (from < top || to > bottom) pane.scrollTop += (from + to) / 2 - (top + bottom) / 2;
  }

  /** As the facts of a long text scroll by, the text keeps up, unless the reader is at work in it. */
  function follow() {
    if (source && isInView(source) && (source === document.activeElement || source.closest(".prose"))) return;
    for (const prose of all(document, ".drsalign .reading .prose")) {
      if (prose.scrollHeight <= prose.clientHeight || rect(prose).bottom < 0 || rect(prose).top > innerHeight) continue;
      const article = prose.closest("article");
      const sections = all(article, "[data-sentence]");
      const line = (clearing(sections[0] ?? prose).covered + innerHeight) / 2;
      const section = rect(article).top > 0 ? sections[0] : sections.find((one) => rect(one).bottom > line);
      if (section) scrollTextTo(wordsAt(numbers(section.dataset.sentence), article));
    }
  }

  // The card that explains

  const glossaries = new WeakMap();
  function glossaryOf(root) {
    if (!glossaries.has(root)) {
      const meanings = JSON.parse(root.querySelector("[data-glossary]").dataset.glossary);
      glossaries.set(root, new Map(Object.entries(meanings)));
    }
    return glossaries.get(root);
  }

  function make(name, ...content) {
    const element = document.createElement(name);
    element.append(...content);
    return element;
  }

  function explanation(element, { terms, rows }) {
    const glossary = glossaryOf(element.closest(".drsalign"));
    const about = element.closest("[data-about]")?.dataset.about;
    const lines = about ? [make("p", make("strong", about))] : [];
    for (const term of new Set(terms))
      if (glossary.has(term)) lines.push(make("p", make("code", term), " ", glossary.get(term)));
    if (element.matches(".name")) lines.push(make("p", make("code", element.textContent), " the name of this box"));
    // Scrolling to a word's facts would pull the word from under the mouse, so those out of view are quoted.
    const unseen = rows.filter((row) => row.matches(ROW) && !isInView(row));
    for (const row of unseen.slice(0, MOST_QUOTED)) {
      const copy = row.cloneNode(true);
      copy.removeAttribute("tabindex");
      lines.push(copy);
    }
    if (unseen.length) lines.push(make("small", "Click or press Enter to go there"));
    return lines;
  }

  const card = make("div");
  Object.assign(card, { className: "card", popover: "manual", role: "status" });

  /** Beside the element's box, below the element, above it, or at an edge: wherever it hides least of what is lit. */
  function placeCard(element, words) {
    const line = rect(element.closest(`${ROW}, .box p`) ?? element);
    const { width, height } = rect(card);
    const furthest = document.documentElement.clientWidth - width - MARGIN;
    const left = Math.max(MARGIN, Math.min(rect(element).left, furthest));
    const tops = [line.bottom + MARGIN / 2, line.top - height - MARGIN / 2, innerHeight - height, 0];
    const places = tops.map((top) => ({ left, top }));
    if (element.closest(".box p")) {
      const box = rect(element.closest(".drs > .box")); // The outermost, so that no sign of negation is hidden.
      const beside = [box.right + MARGIN, box.left - width - MARGIN].filter((x) => 0 <= x && x <= furthest);
      places.unshift(...beside.map((x) => ({ left: x, top: line.top })));
    }
    const cost = ({ left, top }) => {
      const covers = (box) => top < box.bottom && box.top < top + height && left < box.right && box.left < left + width;
      if (top < 0 || top + height > innerHeight || covers(rect(element))) return Infinity;
      return words.map(rect).filter(covers).length;
    };
    const best = places.reduce((one, other) => (cost(other) < cost(one) ? other : one));
    Object.assign(card.style, { left: `${best.left}px`, top: `${best.top}px` });
    if (cost(best) === Infinity) card.remove();
  }

  // The light

  let source = null;
  let tied = null;
  let lit = [];

  function explain() {
    card.remove();
    const lines = source?.isConnected && isInView(source) ? explanation(source, tied) : [];
    if (!lines.length) return;
    card.replaceChildren(...lines);
    source.closest(".drsalign").append(card);
    card.showPopover();
    placeCard(source, tied.words);
  }

  function light(element) {
    for (const old of lit) old.classList.remove("lit", "kin", "near");
    lit = [];
    source = element;
    if (element) {
      tied = ties(element);
      const { words, rows, kin } = tied;
      for (const one of kin) one.classList.add("kin");
      for (const one of [element, ...words, ...rows]) one.classList.add("lit");
      // A part of a fact is seen among the rest of that fact's words.
      const fact = element.closest(".fact");
      const near = fact ? wordsAt(offsets(fact), fact.closest("article")) : [];
      for (const one of near) one.classList.add("near");
      lit = [element, ...words, ...rows, ...kin, ...near];
      const first = offsets(element).slice(0, 2);
      if (!element.closest(".prose")) scrollTextTo(words, words.find((word) => overlap(first, offsets(word))));
    }
    explain();
  }

  function choose(element) {
    if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }

  function goToRow(word) {
    const row = ties(word).rows.find((one) => one.matches(ROW)) ?? sectionOf(word)?.querySelector("summary");
    if (row) scrollPageTo(row);
    return row;
  }

  function sectionOf(word) {
    const isOver = (section) => overlap(numbers(section.dataset.sentence), offsets(word));
    return all(word.closest("article"), "[data-sentence]").find(isOver);
  }

  const chosen = () => (document.activeElement?.matches(POINTABLE) ? ours(document.activeElement, POINTABLE) : null);

  // The mouse

  // A browser also reports a move when the page scrolls under a mouse at rest, which must not take the light.
  let mouse = "";
  let isPressed = false;
  document.addEventListener("pointermove", (event) => {
    const place = `${event.screenX} ${event.screenY}`;
    if (place === mouse || event.pointerType === "touch") return;
    mouse = place;
    const element = ours(event.target, POINTABLE) ?? chosen();
    if (element !== source) light(element);
  });
  document.addEventListener("pointerdown", () => (isPressed = true), true);
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => (isPressed = false), true);

  document.addEventListener("click", (event) => {
    const element = ours(event.target, POINTABLE);
    if (!element || element.closest("button") || !getSelection().isCollapsed) return;
    choose(element);
    if (element.closest(".prose")) goToRow(element);
    light(element);
  });

  // The keyboard

  document.addEventListener("focusin", ({ target }) => {
    if (!ours(target, "*")) return;
    // Between a press and its release nothing may move, or the click would land elsewhere.
    if (isPressed) return;
    if (target.matches(".prose [data-at]")) scrollTextTo([target]);
    if (!target.matches("article")) scrollPageTo(target);
    light(chosen());
  });
  document.addEventListener("focusout", ({ target }) => target === source && light(null));

  /** What an arrow key steps through from an element: sideways the parts, and up and down the lines. */
  function steps(element, isSideways) {
    const [prose, drs, row] = [".prose", ".drs", ROW].map((selector) => element.closest(selector));
    if (prose) {
      const isOnOtherLine = (word) => element === prose || word.offsetTop !== element.offsetTop;
      return all(prose, "[data-at]").filter((word) => isSideways || isOnOtherLine(word));
    }
    if (drs) return all(drs, isSideways ? "p[data-at], .sign, var" : "p[data-at], .sign");
    if (isSideways) return row ? [row, ...all(row, POINTABLE)] : [];
    return all(element.closest("article"), ROW).filter(isShown);
  }

  function neighbour(element, key) {
    const candidates = steps(element, key === "ArrowLeft" || key === "ArrowRight");
    const follows = (other) => element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (key === "ArrowRight" || key === "ArrowDown") return candidates.find(follows);
    return candidates.findLast((other) => other !== element && !follows(other));
  }

  // Heard first and kept from the others: a notebook would take these keys for moving between its cells.
  function pressed(event) {
    const { key, target } = event;
    isPressed = false;
    if (key === "Escape") light(null);
    if (!ours(target, "article *, .key") || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (key === "Enter") event.stopPropagation();
    const isArrow = key.startsWith("Arrow") && target.closest("article");
    if (!isArrow && !(key === "Enter" && target.matches(".prose [data-at]"))) return;
    event.stopPropagation();
    event.preventDefault(); // Even at the last row, or the focus would scroll out of view.
    const next = isArrow ? neighbour(target, key) : goToRow(target);
    if (next) choose(next);
  }
  addEventListener("keydown", pressed, true);

  let isScrolling = false;
  function scrolled({ target }) {
    if (isScrolling) return;
    isScrolling = true;
    requestAnimationFrame(() => {
      isScrolling = false;
      if (!target.closest?.(".drsalign")) follow();
      explain();
    });
  }
  document.addEventListener("scroll", scrolled, true);

  return { light, offsets, scrollTextTo, wordsAt };
})();
