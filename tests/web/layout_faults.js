// Opens every fold of the page. Returns what is cut off or broken, and every text that is shown.
() => {
  const ARROW = 16;
  const WORD = /[\p{L}\p{N}]{2,}/gu;
  const faults = new Set();
  const texts = new Set();
  const style = (element) => getComputedStyle(element);
  const shown = (element) => element.checkVisibility() && !element.closest(".unseen, .skip");
  // These have a column for each player, round or column of a file, so they must scroll.
  const scrolls = (element) => element.closest(".scrolls:has(.sheet, .mapping, .crosstable), .crosstable, .bracket");
  const fault = (kind, text) => faults.add(`${kind}: ${text.trim().replace(/\s+/g, " ").slice(0, 60)}`);

  for (const fold of document.querySelectorAll("details")) fold.open = true;
  if (document.documentElement.scrollWidth > innerWidth) fault("too wide", "the page");

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || parent.closest("script, style, noscript, textarea")) continue;
    // Languages, time zones and encodings have names of their own.
    if (!parent.closest("code, [translate=no], a[lang], [name=time_zone], [name=language], [name=encoding]")) texts.add(node.data.trim());
    if (parent.closest("select, title") || !shown(parent)) continue;
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const frame = parent.closest("td, th, button, .button, nav a, .card, .honours, .message, body");
    const box = frame.getBoundingClientRect();
    const outside = text.left < Math.max(0, box.left) - 1 || text.right > Math.min(innerWidth, box.right) + 1;
    if (outside && !scrolls(parent)) fault("cut off", node.data);
    if (range.getClientRects().length < 2 || parent.closest("code")) continue;
    for (const word of node.data.matchAll(WORD)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.top)));
      if (lines.size > 1) fault("broken word", word[0]);
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const element of document.body.querySelectorAll("*")) {
    for (const name of ["aria-label", "placeholder", "title", "alt"]) {
      if (element.getAttribute(name)) texts.add(element.getAttribute(name));
    }
    if (!shown(element) || scrolls(element) || element.closest("svg")) continue;
    const { overflowX, font, fontSize, whiteSpace, paddingLeft, paddingTop } = style(element);
    if (element.matches("select")) {
      pen.font = font;
      const chosen = element.selectedOptions[0]?.label ?? "";
      const width = element.clientWidth - 2 * parseFloat(paddingLeft) - ARROW;
      const height = element.clientHeight - 2 * parseFloat(paddingTop);
      const lines = whiteSpace === "normal" ? Math.floor(height / parseFloat(fontSize)) : 1;
      if (pen.measureText(chosen).width > width * lines) fault("cut off in a list", chosen);
      for (const word of chosen.match(WORD) ?? []) {
        if (pen.measureText(word).width > width) fault("broken word", word);
      }
    } else if (element.matches("input:placeholder-shown")) {
      pen.font = font;
      const width = element.clientWidth - 2 * parseFloat(paddingLeft);
      if (pen.measureText(element.placeholder).width > width) fault("cut off", element.placeholder);
    } else if (!element.matches("input, textarea") && overflowX !== "visible") {
      if (element.scrollWidth > element.clientWidth + 1) fault("cut off", element.textContent);
    }
  }
  return { faults: [...faults], texts: [...texts] };
}
