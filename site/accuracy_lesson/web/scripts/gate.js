// In the oldest syntax, so that a browser which cannot run the rest keeps the readable lesson.
var canRun = Boolean(
  window.WebAssembly &&
    window.HTMLDialogElement &&
    window.CSS &&
    CSS.supports("selector(&:has(a))") &&
    CSS.supports("grid-template-columns", "subgrid"),
);
// Most of the lesson comes as text, so that reading the page does not hold Python up.
function wake(within) {
  [].forEach.call(within.querySelectorAll(".dormant"), wakeOne);
}
function wakeOne(dormant) {
  dormant.outerHTML = dormant.textContent;
}
addEventListener(canRun ? "beforeprint" : "DOMContentLoaded", wake.bind(null, document));
document.documentElement.className = canRun ? "scripted" : "unsupported";
if (!location.hash) document.documentElement.className += " at-start";
