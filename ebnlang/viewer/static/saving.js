// Saves a live page as one file, like that which `ebn view` writes.
"use strict";

const BLANK_PAGE = document.documentElement.cloneNode(true); // before any script has changed it

function savePage(match, replay) {
  const page = BLANK_PAGE.cloneNode(true);
  for (const script of page.querySelectorAll("script")) script.remove();
  page.lastElementChild.append(...[...document.scripts].map((script) => script.cloneNode(true)));
  const data = JSON.stringify({ ...match, live: undefined, ...replay.received });
  page.querySelector("#match").textContent = data.replaceAll("<", "\\u003c");
  const file = new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
  const href = URL.createObjectURL(file);
  element("a", "", { href, download: `${document.title}.html` }).click();
  URL.revokeObjectURL(href);
}
