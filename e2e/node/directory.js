// Opens the staff directory's index, uses it as a manager would, and prints the rows that each step shows.
import { JSDOM } from "jsdom";

const { window } = await JSDOM.fromFile(process.argv[2], { runScripts: "dangerously" });
const { document } = window;
const all = (selector) => [...document.querySelectorAll(selector)];

function show(step) {
  const rows = all("#agents tbody tr:not([hidden])");
  const describe = (row) => `${row.querySelector("a").textContent} (${row.querySelector(".badge").textContent})`;
  console.log(`${step}: ${rows.map(describe).join(", ")}`);
}

function click(text) {
  all("button")
    .find((button) => button.textContent.endsWith(text))
    .click();
  show(text);
}

console.log(all(".tiles button").map((tile) => tile.textContent).join(", "));
show("opened");
for (const text of ["Budget", "Budget", "not working", "no total cap", "agents"]) {
  click(text);
}
const search = document.getElementById("search");
search.value = "ZOE";
search.dispatchEvent(new window.Event("input"));
show(search.value);
