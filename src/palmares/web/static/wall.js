// Shows the wall's slides in turn, and keeps them current. Televisions have old browsers, so this uses little.
const SLIDE_MS = 10000;
const POLL_MS = 2000;
const PATIENCE_MS = 8000;
let turn = 0;
let etag = '"none"';

function show() {
  const slides = Array.from(document.querySelectorAll("section"));
  if (!slides.length) return;
  turn %= slides.length;
  slides.forEach((slide, at) => (slide.hidden = at !== turn));
  // Long names take more lines, and the type shrinks until they fit.
  const slide = slides[turn];
  for (let percent = 100; percent >= 30; percent -= 5) {
    slide.style.fontSize = `${percent}%`;
    if (slide.scrollHeight <= slide.clientHeight) break;
  }
}

function filesOf(page) {
  const files = Array.from(page.querySelectorAll("script, link"));
  return files.map((file) => file.getAttribute("src") || file.getAttribute("href")).join();
}

function receive(request) {
  const page = request.status === 200 && request.response;
  const revoked = document.getElementById("revoked");
  // A proxy or a guest network may answer in the server's place, with a page of its own.
  const ours = page && page.getElementById("revoked");
  if (ours) {
    if (filesOf(page) !== filesOf(document)) return location.reload(); // The server was upgraded.
    etag = request.getResponseHeader("ETag") || etag;
    document.documentElement.lang = page.documentElement.lang;
    document.body.innerHTML = page.body.innerHTML;
    show();
  } else if (request.status === 404) {
    etag = '"none"';
    document.body.textContent = "";
    document.body.appendChild(revoked).hidden = false;
  }
  const away = document.getElementById("away");
  if (away) away.hidden = Boolean(ours) || request.status === 304;
}

// It never stops asking, so the wall comes back by itself.
function poll() {
  const request = new XMLHttpRequest();
  request.open("GET", location.pathname);
  request.setRequestHeader("If-None-Match", etag);
  request.responseType = "document";
  request.timeout = PATIENCE_MS;
  request.onloadend = () => {
    setTimeout(poll, POLL_MS);
    receive(request);
  };
  request.send();
}

setInterval(() => {
  turn += 1;
  show();
}, SLIDE_MS);
addEventListener("resize", show);
show();
poll();
