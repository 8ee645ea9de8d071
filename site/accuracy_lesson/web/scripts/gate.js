// In the oldest syntax, so that a browser which cannot run the rest keeps the readable lesson.
var canRun = Boolean(
  window.WebAssembly &&
    window.HTMLDialogElement &&
    window.CSS &&
    CSS.supports("selector(&:has(a))") &&
    CSS.supports("grid-template-columns", "subgrid"),
);
document.documentElement.className = canRun ? "scripted" : "unsupported";
if (!location.hash) document.documentElement.className += " at-start";
