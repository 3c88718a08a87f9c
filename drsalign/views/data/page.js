// Shows a page of the documents at a time: those that the filter and the search leave.
(() => {
  const PAGE_DOCUMENTS = 50;
  const PAGE_CHARACTERS = 400_000; // Of markup: about one long article, which a browser builds in a blink.
  const TYPING_PAUSE = 150; // Milliseconds.

  const { light, offsets, scrollTextTo, wordsAt } = window.drsalignLight;
  const [search, status, shown, pager, earlier, later] = ["search", "status", "shown", "pager", "earlier", "later"].map(
    (id) => document.getElementById(id),
  );
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const folded = (text) => text.toLowerCase().replace(/\s+/g, " ");
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

  const entries = all(document, "[data-id]").map((element) => {
    element.remove();
    const { id, words, terms, tags } = element.dataset;
    return { id, words: folded(words), terms, tags: tags.split(" "), markup: element.firstChild.data };
  });
  const filters = all(document, "[data-filter]");
  const filterNamed = (name) => filters.find((button) => button.dataset.filter === name);
  const usual = filterNamed("error"); // Perfect documents are folded away.

  let filter = usual;
  let query = "";
  let pages = [];
  let page = 0;

  // Choosing and showing

  /** Whether terms hold the one searched for: a role as it is spelled, or a concept up to one of its dots. */
  function hasTerm(terms) {
    const typed = search.value.trim();
    return [`${typed} `, `${query.replaceAll(" ", "_")}.`].some((start) => ` ${terms} `.includes(` ${start}`));
  }

  function select() {
    query = folded(search.value).trim();
    // A search looks in the perfect documents too.
    const applied = query && filter === usual ? undefined : filter;
    const tag = applied?.dataset.filter;
    const tagged = tag ? entries.filter((entry) => entry.tags.includes(tag)) : entries;
    const found = tagged.filter((entry) => entry.words.includes(query) || hasTerm(entry.terms));
    pages = paginated(found);
    for (const button of filters) button.ariaPressed = button === applied;
    status.textContent = summary(found.length, applied);
  }

  function summary(count, applied) {
    const conditions = [applied?.dataset.says, query && `that ${count === 1 ? "has" : "have"} “${search.value.trim()}”`];
    if (!entries.length) return "";
    const said = [counted(count, "document"), ...conditions].filter(Boolean).join(" ");
    if (count) return said;
    return query ? `${said}. Try fewer words.` : `${said}. Choose “Perfect documents” to read them.`;
  }

  function paginated(found) {
    const result = [[]];
    let size = 0;
    for (const entry of found) {
      if (result.at(-1).length === PAGE_DOCUMENTS || size > PAGE_CHARACTERS) {
        result.push([]);
        size = 0;
      }
      result.at(-1).push(entry);
      size += entry.markup.length;
    }
    return result;
  }

  function show(number) {
    page = number;
    light(null);
    // The markup is the page's own, in which all that came from the user was escaped when it was written.
    shown.innerHTML = pages[page].map((entry) => entry.markup).join("");
    if (filter) for (const article of shown.children) showRows(article, filter.dataset.filter);
    if (query) for (const article of shown.children) markFound(article);
    pager.hidden = pages.length < 2;
    pager.querySelector("span").textContent = `Page ${page + 1} of ${pages.length}`;
    earlier.disabled = page === 0;
    later.disabled = page === pages.length - 1;
  }

  /** Leaves the errors that have a tag, underlines their words, and offers the others. */
  function showRows(article, tag) {
    const rows = all(article, ".row");
    for (const row of rows) row.hidden = !row.dataset.tags.split(" ").includes(tag);
    const left = rows.filter((row) => !row.hidden);
    for (const word of wordsAt(left.flatMap(offsets), article)) word.classList.add("erring");
    if (left.length === rows.length) return;
    const button = document.createElement("button");
    button.className = "others";
    button.textContent = `Show ${counted(rows.length - left.length, "other error")}`;
    button.addEventListener("click", () => {
      const first = rows.find((row) => row.hidden);
      showRows(article, usual.dataset.filter);
      first.focus();
      button.remove();
    });
    article.querySelector(".rows").after(button);
  }

  /** Marks the words that were searched for, and leaves of a long text only the sentences that have them. */
  function markFound(article) {
    const prose = article.querySelector(".prose");
    if (!prose) return;
    const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+"), "giu");
    // Offsets count code points, as Python does, and JavaScript counts UTF-16 units.
    const text = prose.textContent;
    let [unit, point] = [0, 0];
    const offset = (index) => {
      point += [...text.slice(unit, index)].length;
      unit = index;
      return point;
    };
    const hits = [...text.matchAll(pattern)].map((hit) => [offset(hit.index), offset(hit.index + hit[0].length)]);
    const isHit = (at) => {
      const [start, end] = at.split(" ").map(Number);
      return hits.some(([from, to]) => from < end && start < to);
    };
    const words = all(prose, "[data-at]").filter((word) => isHit(word.dataset.at));
    for (const word of words) word.classList.add("found");
    const sections = all(article, "[data-sentence]");
    const has = (section) => {
      const terms = all(section, "[data-term]").map((element) => element.dataset.term);
      const badges = all(section, ".badge").map((badge) => badge.textContent.split(":")[0]);
      return isHit(section.dataset.sentence) || hasTerm([...terms, ...badges].join(" ").replaceAll("time.n.08", ""));
    };
    const kept = new Set(sections.filter(has));
    if (kept.size) for (const section of sections) section.hidden = !kept.has(section);
    scrollTextTo(words.slice(0, 1));
  }

  function refresh() {
    select();
    show(0);
  }

  // Going to a document

  const pageOf = (id) => pages.findIndex((own) => own.some((entry) => entry.id === id));

  function goTo(id) {
    const entry = entries.find((one) => one.id === id);
    if (!entry) return;
    if (pageOf(id) < 0) {
      search.value = "";
      filter = filterNamed(entry.tags[0]);
      refresh();
    }
    if (pageOf(id) !== page) show(pageOf(id));
    const article = document.getElementById(id);
    article.focus({ preventScroll: true });
    article.scrollIntoView();
  }

  /** From the document that has the focus, if that is in view, and otherwise from the one that is. */
  function step(by) {
    const isInView = (article) => {
      const { top, bottom } = article.getBoundingClientRect();
      return bottom > 1 && top < innerHeight;
    };
    const focused = document.activeElement.closest("article");
    const seen = [...shown.children].find(isInView) ?? shown.firstElementChild;
    const listed = pages.flat().map((entry) => entry.id);
    const top = seen?.getBoundingClientRect().top;
    let place = listed.indexOf(seen?.id);
    if (focused && isInView(focused)) place = listed.indexOf(focused.id) + by;
    else if (by > 0 && top < 1) place += 1; // Unless its start is still ahead.
    else if (by < 0 && top > -1) place -= 1; // Unless its start has been passed.
    goTo(listed[place]);
  }

  // Listening

  for (const button of filters)
    button.addEventListener("click", () => {
      filter = button === filter ? usual : button;
      refresh();
      // Filters stand above the documents, which may all be out of view. The keyboard stays where it is.
      if (!button.matches(":focus-visible")) status.scrollIntoView({ block: "center" });
    });

  let typing;
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(refresh, TYPING_PAUSE);
  });
  search.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    clearTimeout(typing);
    refresh();
    goTo(pages[0][0]?.id);
  });

  earlier.addEventListener("click", () => goTo(pages[page - 1][0].id));
  later.addEventListener("click", () => goTo(pages[page + 1][0].id));
  addEventListener("hashchange", () => goTo(location.hash.slice(1)));

  document.addEventListener("keydown", (event) => {
    if (event.target === search || event.altKey || event.ctrlKey || event.metaKey) return;
    const action = { j: () => step(1), k: () => step(-1), "/": () => search.focus() }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  // On a small screen the open panels would fill several screens before the first document.
  if (matchMedia("(max-width: 44rem)").matches)
    for (const panel of all(document, ".panels details").slice(1)) panel.open = false;
  search.hidden = false;
  refresh();
  goTo(location.hash.slice(1));
})();
