// In the oldest syntax, so that a browser which cannot run the rest keeps the readable lesson.
var canRun = Boolean(
  window.WebAssembly &&
    window.HTMLDialogElement &&
    window.CSS &&
    CSS.supports("selector(&:has(a))") &&
    CSS.supports("grid-template-columns", "subgrid"),
);
// Most dots come as text, so that the page is quick to read.
function wakeDots(within) {
  [].forEach.call(within.querySelectorAll(".dots > noscript"), wake);
}
function wake(dormant) {
  dormant.outerHTML = dormant.textContent;
}
addEventListener(canRun ? "beforeprint" : "DOMContentLoaded", wakeDots.bind(null, document));
document.documentElement.className = canRun ? "scripted" : "unsupported";
if (!location.hash) document.documentElement.className += " at-start";
