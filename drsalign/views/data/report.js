// One pair of listeners serves every document, however many a page or a notebook holds.
if (!window.drsalignListens) {
  window.drsalignListens = true;
  let lit = [];

  // data-spans holds offsets in pairs: start, end, start, end.
  const offsets = (element) => element.dataset.spans.split(" ").map(Number);
  const overlap = (a, b) => {
    for (let i = 0; i + 1 < a.length; i += 2)
      for (let j = 0; j + 1 < b.length; j += 2) if (a[i] < b[j + 1] && b[j] < a[i + 1]) return true;
    return false;
  };
  const source = (element) => element?.closest?.(".drsalign [data-spans]");

  const light = (element) => {
    for (const old of lit) old.classList.remove("lit");
    lit = [];
    if (!element) return;
    const own = offsets(element);
    const others = element.closest("article").querySelectorAll(element.matches("tr") ? ".text span" : "tbody tr");
    lit = [element, ...[...others].filter((other) => overlap(own, offsets(other)))];
    for (const found of lit) found.classList.add("lit");
  };

  document.addEventListener("mouseover", (event) => light(source(event.target) ?? source(document.activeElement)));
  document.addEventListener("focusin", (event) => light(source(event.target)));
  document.addEventListener("focusout", () => light(null));
}
