// Plays are kept on the phone until the server has answered. Their keys make a second try harmless.
const outbox = (() => {
  const box = document.getElementById("outbox");
  const { member } = box.dataset;
  const PATIENCE_MS = 10_000;
  const RETRY_MS = 15_000;
  const sending = new Set();
  let token;
  let signedOut = false;

  // Each member has their own items. A browser may refuse storage, so `keep` says if it worked.
  const prefix = `palmares ${member} `;
  const attempt = (work) => { try { return work(); } catch { return null; } };
  const read = (name) => attempt(() => JSON.parse(localStorage.getItem(prefix + name)));
  const keep = (name, item) => attempt(() => !localStorage.setItem(prefix + name, JSON.stringify(item)));
  const forget = (name) => attempt(() => localStorage.removeItem(prefix + name));
  const waiting = () =>
    (attempt(() => Object.keys(localStorage)) ?? [])
      .filter((name) => name.startsWith(`${prefix}play-`))
      .map((name) => name.slice(prefix.length))
      .sort();

  const ask = (address, options) =>
    fetch(address, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS), ...options });

  // The server's answer, or else { failure }: "offline", "signed-out" or "refused".
  async function post(address, body, again = true) {
    try {
      if (!token) {
        const response = await ask(box.dataset.token);
        const session = response.type === "opaqueredirect" ? {} : await response.json();
        if (session.member !== member) return { failure: "signed-out" };
        token = session.token;
      }
      const headers = { Accept: "application/json", "X-CSRFToken": token };
      const response = await ask(address, { method: "POST", headers, body: new URLSearchParams(body) });
      if (response.ok) return await response.json();
      token = null;
      if (response.status >= 500) return { failure: "offline" };
      return again ? post(address, body, false) : { failure: "refused" };
    } catch {
      return { failure: "offline" };
    }
  }

  function line(kind, item, address) {
    const copy = box.querySelector(`template[data-${kind}]`).content.firstElementChild.cloneNode(true);
    copy.querySelector("b").textContent = item.sentence;
    if (address) copy.querySelector("a").href = address;
    box.append(copy);
    return copy;
  }

  function show() {
    for (const old of box.querySelectorAll(".note")) old.remove();
    for (const name of waiting().filter((each) => !sending.has(each))) {
      const item = read(name);
      if (!item.unchecked) {
        line(signedOut ? "signed-out" : "waiting", item);
        continue;
      }
      line("unchecked", item, `${item.address}#${name}`).querySelector("button").onclick = () => {
        forget(name);
        show();
      };
    }
  }

  async function send(name, item, more = "") {
    sending.add(name);
    const answer = await post(item.address, item.body + more);
    sending.delete(name);
    signedOut = answer.failure === "signed-out";
    if (answer.address) forget(name);
    return answer;
  }

  // In the order in which they were saved. One that the server would word otherwise waits for a look.
  async function flush() {
    if (sending.size) return;
    for (const name of waiting()) {
      const item = read(name);
      if (!item || item.unchecked) continue;
      const { address, verdict, failure } = await send(name, item, "&kept");
      if (address) line("sent", item, address);
      else if (verdict || failure === "refused") keep(name, { ...item, unchecked: true });
      else break;
    }
    show();
  }

  addEventListener("pageshow", show);
  addEventListener("pageshow", flush);
  addEventListener("online", flush);
  setInterval(() => waiting().length && flush(), RETRY_MS);
  navigator.serviceWorker?.register(box.dataset.worker).catch(() => {});
  navigator.serviceWorker?.ready.then(({ active }) => active.postMessage("keep the form"));
  return { read, keep, forget, post, send, show };
})();
