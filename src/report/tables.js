// A row opens to its details, and a searchable table is filtered by a box and sorted by its headings.
// Without this script, every row shows its details.
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function fold(details) {
  const row = details.previousElementSibling;
  const show = (isOpen) => {
    details.hidden = !isOpen;
    row.setAttribute("aria-expanded", isOpen);
  };
  row.classList.add("opens");
  row.tabIndex = 0;
  row.onclick = () => show(details.hidden);
  row.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    show(details.hidden);
  };
  // The first row of the page shows that rows open.
  show(details === document.querySelector("tr.details"));
}

function sortBy(table, heading) {
  const column = heading.cellIndex;
  const isNumber = heading.classList.contains("number");
  const was = heading.getAttribute("aria-sort");
  const isDescending = was ? was === "ascending" : isNumber;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
  const names = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => (isNumber ? a.dataset.rank - b.dataset.rank : names.compare(a.textContent, b.textContent));
  const cell = (body) => body.rows[0].cells[column];
  table.append(...[...table.tBodies].sort((a, b) => compare(cell(a), cell(b)) * (isDescending ? -1 : 1)));
}

function addSearch(table) {
  const box = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search this table" });
  const count = element("output", { className: "note" });
  const plain = (text) => text.toLowerCase().replaceAll("_", " ");
  box.oninput = () => {
    const words = plain(box.value).split(/\s+/);
    const bodies = [...table.tBodies];
    for (const body of bodies) {
      const text = plain([...body.rows[0].cells].map((cell) => cell.textContent).join(" "));
      body.hidden = !words.every((word) => text.includes(word));
    }
    count.value = `${bodies.filter((body) => !body.hidden).length} of ${bodies.length}`;
  };
  box.oninput();
  const bar = element("div", { className: "search" });
  bar.append(box, count);
  table.parentElement.before(bar);
}

document.querySelectorAll("tr.details").forEach(fold);
for (const table of document.querySelectorAll("table.searchable")) {
  if (table.tBodies.length > 1) addSearch(table);
  for (const heading of table.tHead.rows[0].cells) {
    const button = element("button", { textContent: heading.textContent, onclick: () => sortBy(table, heading) });
    heading.replaceChildren(button);
  }
}
