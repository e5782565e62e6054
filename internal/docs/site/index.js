
const table = document.getElementById("agents");
const rows = [...table.tBodies[0].rows];
const search = document.getElementById("search");
const tiles = [...document.querySelectorAll(".tiles button")];
const stateOf = (row) => row.querySelector(".badge").dataset.state;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const filters = {
  all: () => true,
  working: (row) => stateOf(row) === "working",
  stopped: (row) => stateOf(row) === "stopped",
  uncapped: (row) => stateOf(row) === "working" && "uncapped" in row.dataset,
};

function filter(name) {
  const words = fold(search.value).split(/\s+/);
  for (const row of rows) {
    const text = fold(row.textContent);
    row.hidden = !filters[name](row) || !words.every((word) => text.includes(word));
  }
  for (const tile of tiles) {
    tile.setAttribute("aria-pressed", tile.value === name);
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length} shown`;
}

const collator = new Intl.Collator(undefined, { numeric: true });

// A first click puts on top what a manager looks for: who is not working, and who may spend most.
const orders = {
  text: (a, b) => collator.compare(a.textContent.trim(), b.textContent.trim()),
  status: (a, b) => collator.compare(stateOf(a), stateOf(b)) || orders.text(a, b),
  // Two agents with no cap differ by NaN.
  amount: (a, b) => Number(b.dataset.amount) - Number(a.dataset.amount) || 0,
};

function sort(header) {
  const isReversed = header.dataset.sorted === "forward";
  for (const other of header.parentElement.cells) {
    delete other.dataset.sorted;
    other.removeAttribute("aria-sort");
  }
  header.dataset.sorted = isReversed ? "reversed" : "forward";
  const startsHigh = header.dataset.order === "amount";
  header.setAttribute("aria-sort", startsHigh === isReversed ? "ascending" : "descending");
  const column = header.cellIndex;
  const compare = orders[header.dataset.order];
  const sign = isReversed ? -1 : 1;
  table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
}

for (const header of table.tHead.rows[0].cells) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sort(header));
  header.append(button);
}
for (const tile of tiles) {
  tile.disabled = false;
  tile.querySelector("b").textContent = rows.filter(filters[tile.value]).length;
  tile.addEventListener("click", () => filter(tile.value));
}
search.addEventListener("input", () => filter(tiles.find((tile) => tile.getAttribute("aria-pressed") === "true").value));
document.getElementById("dated")?.remove();
document.getElementById("tools").hidden = false;
table.classList.add("sortable");
sort(table.tHead.rows[0].cells[0]);
filter("all");
