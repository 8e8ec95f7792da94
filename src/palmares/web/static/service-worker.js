// Keeps the Record form and its files, so that it opens without a connection. No other page is kept.
const CACHE = "palmares";
const FORM = "/record/";
const PATIENCE_MS = 8000;

async function keep(page) {
  if (page.redirected || page.type === "opaqueredirect") return caches.delete(CACHE); // Signed out.
  if (!page.ok) return;
  const cache = await caches.open(CACHE);
  const files = new Set((await page.clone().text()).match(/\/static\/[^"#]+/g));
  for (const old of await cache.keys()) {
    const { pathname, search } = new URL(old.url);
    if (pathname !== FORM && !files.delete(pathname + search)) await cache.delete(old);
  }
  await cache.addAll(files);
  await cache.put(FORM, page);
}

async function open(event, { pathname, search }) {
  const kept = await caches.match(FORM);
  const fresh = fetch(event.request).then((page) => {
    if (pathname + search === FORM) event.waitUntil(keep(page.clone()));
    return page;
  });
  if (!kept) return fresh;
  const late = new Promise((_, fail) => pathname === FORM && setTimeout(fail, PATIENCE_MS));
  return Promise.race([fresh, late]).catch(() => (pathname === FORM ? kept : Response.redirect(FORM)));
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Each of a member's pages sends a message, so the form is here before it is first needed.
addEventListener("message", (event) => {
  const fill = async () => (await caches.match(FORM)) ?? keep(await fetch(`${FORM}?offline`));
  event.waitUntil(fill().catch(() => {}));
});

addEventListener("fetch", (event) => {
  const { method, mode } = event.request;
  const address = new URL(event.request.url);
  if (method === "POST" && ["/login/", "/logout/"].includes(address.pathname)) {
    event.waitUntil(caches.delete(CACHE));
  } else if (method === "GET" && mode === "navigate" && ["/", FORM].includes(address.pathname)) {
    event.respondWith(open(event, address));
  } else if (address.pathname.startsWith("/static/")) {
    event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request)));
  }
});
