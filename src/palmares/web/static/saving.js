// Shows the server's sentence for the form as it stands, saves only that, and keeps what was typed.
const bar = document.getElementById("saving");
const verdict = document.getElementById("verdict");
const save = bar.querySelector(".save");
const address = location.pathname + location.search;
const DRAFT = `draft ${address}`;
const DRAFT_MS = 24 * 3600_000;
const TYPING_MS = 150;
const RECHECK_MS = 5000;

let checked; // The state that the verdict is about, or that is being asked about.
let timer;
let isSending = false;

function state() {
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "shown"]) fields.delete(name);
  return `${fields}`;
}

function setState(name) {
  bar.dataset.state = name;
  save.ariaDisabled = name === "busy";
}

function showAnswer({ verdict: html, failure }) {
  if (failure) {
    verdict.replaceChildren();
    timer = setTimeout(ask, RECHECK_MS);
  } else {
    verdict.innerHTML = html;
  }
  checked = state();
  setState(failure ?? "answered");
}

async function ask() {
  clearTimeout(timer);
  const asked = (checked = state());
  const answer = await outbox.post(address, `${asked}&check`);
  if (asked === checked && !isSending) showAnswer(answer);
}

function check(delay = 0) {
  clearTimeout(timer);
  checked = null;
  setState("busy");
  timer = setTimeout(ask, delay);
}

// This visit keeps its form for Back and reload. The phone keeps it too, until it is saved.
function remember() {
  history.replaceState({ form: state() }, "", address);
  if (rows().length) outbox.keep(DRAFT, { body: state(), at: Date.now() });
  else outbox.forget(DRAFT);
}

// The page may be one that the phone has kept, with an old key and an old date.
function startAfresh() {
  fill(new URLSearchParams(blank));
  form.elements.key.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const today = new Date().toLocaleDateString("sv", { timeZone: form.dataset.zone });
  if (!("stored" in form.dataset)) form.elements.date.value = today;
  document.getElementById("resumed").hidden = true;
}

function discard() {
  outbox.forget(DRAFT);
  history.replaceState(null, "", address);
  startAfresh();
  check();
}

// What to call a play for which the server has given no sentence.
const label = () => rows().map((row) => cell(row, "player").value).join(", ");

// A kept play that needs a look comes back into the form. Any play that was there takes its turn.
function reopen() {
  const name = location.hash.slice(1);
  const item = name.startsWith("play-") && outbox.read(name);
  if (!item) return;
  if (outbox.read(DRAFT)) {
    outbox.keep(`play-${Date.now()}`, { address, body: state(), sentence: label(), unchecked: true });
  }
  fill(new URLSearchParams(item.body));
  remember();
  outbox.forget(name);
  outbox.show();
  check();
}

form.addEventListener("edited", () => {
  if (state() === checked) return;
  remember();
  check(document.activeElement.matches("input[type=text]") ? TYPING_MS : 0);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  if (typed.value.trim()) return form.querySelector("[data-does=add]").click();
  if (bar.dataset.state === "busy") return;
  if (state() !== checked) return edited();
  const isRematch = event.submitter?.name === "after";
  // Without a connection, any form is kept in which something was entered.
  const isAnswered = bar.dataset.state === "answered";
  const isBlocked = isAnswered ? !verdict.querySelector(".ready") : !history.state?.form;
  if (!rows().length || (isBlocked && !isRematch)) {
    if (verdict.querySelector(".missing") && rows().length) list.scrollIntoView({ block: "center" });
    return verdict.animate({ translate: ["0", "-6px", "6px", "0"] }, 240);
  }
  const fields = new URLSearchParams(state());
  fields.set("shown", form.elements.shown?.value ?? "");
  if (isRematch) fields.set("after", event.submitter.value);
  const name = `play-${Date.now()}`;
  const item = { address, body: `${fields}`, sentence: verdict.querySelector(".sentence")?.textContent ?? label() };
  const isKept = outbox.keep(name, item);
  history.replaceState({ form: item.body }, "", address);
  if (isKept) outbox.forget(DRAFT);
  clearTimeout(timer);
  setState("busy");
  isSending = form.inert = true;
  const answer = await outbox.send(name, item);
  if (answer.address) return location.assign(answer.address);
  isSending = form.inert = false;
  if (isKept && ["offline", "signed-out"].includes(answer.failure)) {
    discard();
    outbox.show();
    scrollTo(0, 0);
  } else {
    outbox.forget(name);
    remember();
    showAnswer(answer);
  }
});

document.getElementById("discard").addEventListener("click", discard);
addEventListener("hashchange", reopen);
addEventListener("online", () => isSending || check());
// A page that the browser kept comes back with a sentence that may no longer hold.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  isSending = form.inert = false;
  check();
});

const blank = state();
const draft = outbox.read(DRAFT);
const resumed = history.state?.form ?? (draft?.at > Date.now() - DRAFT_MS && draft.body);
if (resumed) {
  fill(new URLSearchParams(resumed));
  history.replaceState({ form: resumed }, "");
} else if (!("sent" in form.dataset)) {
  startAfresh();
}
document.getElementById("resumed").hidden = !resumed || !draft;
check();
reopen();
