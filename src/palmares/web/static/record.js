// Tap a title, tap the players in finishing order, save. The server checks everything again.
const form = document.getElementById("record");
const list = document.getElementById("entries");
const newcomer = document.getElementById("newcomer");

const key = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
const known = new Map(
  [...document.getElementById("all-players").options].map(({ value }) => [key(value), value]),
);
const rows = () => [...list.children];
const cell = (row, name) => row.querySelector(`[name$="-${name}"]`);
const isGuest = (row) => cell(row, "guest").checked;
const rowOf = (name) =>
  rows().find((row) => !isGuest(row) && key(cell(row, "player").value) === key(name));
const sideOf = (row) => {
  const team = cell(row, "team").value;
  return team ? rows().filter((other) => cell(other, "team").value === team) : [row];
};

// Places follow the order of the list until someone sets one by hand.
let placesByHand;
// The first one tapped has won, until someone else is marked.
let presumedWinner;

function setPlace(row, place) {
  const select = cell(row, "place");
  const needed = Math.max(Number(place), rows().length);
  if (select.length <= needed) {
    const places = Array.from({ length: needed }, (_, at) => new Option(at + 1));
    select.replaceChildren(new Option("–", ""), ...places);
  }
  select.value = place;
}

function refresh() {
  const leaders = [...new Set(rows().map((row) => sideOf(row)[0]))];
  for (const row of rows()) {
    const name = cell(row, "player").value;
    setPlace(row, placesByHand ? cell(row, "place").value : leaders.indexOf(sideOf(row)[0]) + 1);
    row.setAttribute("aria-label", name);
    row.querySelector(".new-mark").hidden = isGuest(row) || known.has(key(name));
  }
  for (const chip of form.querySelectorAll("[data-player]")) {
    chip.setAttribute("aria-pressed", Boolean(rowOf(chip.dataset.player)));
  }
  for (const chip of form.querySelectorAll("[data-title]")) {
    chip.setAttribute("aria-pressed", key(chip.dataset.title) === key(form.elements.game.value));
  }
}

function add(name, guest = false) {
  const total = form.elements["row-TOTAL_FORMS"];
  const last = Math.max(0, ...rows().map((row) => Number(cell(row, "place").value)));
  const blank = document.getElementById("blank-entry").innerHTML;
  list.insertAdjacentHTML("beforeend", blank.replaceAll("row-__prefix__-", `row-${total.value++}-`));
  const row = list.lastElementChild;
  cell(row, "player").value = name;
  cell(row, "guest").checked = guest;
  if (rows().length === 1) presumedWinner = row;
  cell(row, "won").checked = row === presumedWinner;
  setPlace(row, last + 1);
}

function addTyped(guest = false) {
  const name = newcomer.value.trim();
  if (guest) add(name || form.dataset.guest, true);
  else if (name && !rowOf(name)) add(known.get(key(name)) ?? name);
  newcomer.value = "";
  refresh();
}

function raise(row) {
  const above = row.previousElementSibling;
  const [own, theirs] = [row, above].map((each) => cell(each, "place").value);
  for (const mate of sideOf(row)) setPlace(mate, theirs);
  for (const mate of sideOf(above)) setPlace(mate, own);
  row.after(above);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button) return;
  const { title, mode, player } = button.dataset;
  if (title) {
    form.elements.game.value = title;
    if ("fresh" in form.dataset) form.elements.mode.value = mode;
  } else if (player && rowOf(player)) rowOf(player).remove();
  else if (player) add(player);
  else if (button.matches(".raise")) raise(button.closest(".entry"));
  else if (button.matches(".remove")) button.closest(".entry").remove();
  else addTyped(button.id === "add-guest");
  refresh();
  // A button that has gone would drop the keyboard's focus.
  if (button.matches(".remove")) form.querySelector("[name=mode]:checked").focus();
});

form.addEventListener("change", ({ target }) => {
  const row = target.closest(".entry");
  if (target.name === "mode") delete form.dataset.fresh;
  if (target.matches(".place")) {
    placesByHand = true;
    for (const mate of sideOf(row)) setPlace(mate, target.value);
  } else if (target.matches(".team")) {
    const mate = sideOf(row).find((other) => other !== row);
    if (mate) setPlace(row, cell(mate, "place").value);
    if (mate) cell(row, "won").checked = cell(mate, "won").checked;
  } else if (target.matches(".won input")) {
    const marked = target.checked;
    if (presumedWinner) for (const mate of sideOf(presumedWinner)) cell(mate, "won").checked = false;
    presumedWinner = null;
    for (const mate of sideOf(row)) cell(mate, "won").checked = marked;
  }
  refresh();
});

// Enter moves on to the next field: it must not save half a play.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  if (event.target === newcomer) addTyped();
  else if (event.target.closest(".score")) {
    const next = event.target.closest(".entry").nextElementSibling;
    (next ? cell(next, "score") : form.querySelector(".save")).focus();
  }
});

// A name that was typed but not added is meant too.
form.addEventListener("submit", () => addTyped());

for (const row of rows()) if (!cell(row, "player").value && !isGuest(row)) row.remove();
// A play that is being corrected, or was sent back, keeps its places, blank ones included.
placesByHand = !("fresh" in form.dataset) && rows().length > 0;
refresh();
