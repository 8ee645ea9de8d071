// Shows the step that the address names, and keeps the address true to that step's inputs.
import { all, byId } from "./dom.js";
import { forHistory, visit } from "./storage.js";

// Safari refuses more than about three address changes a second.
const ADDRESS_DELAY = 350;

/** @param {string} name */
const linkTo = (name) => document.querySelector(`[data-step-link="${name}"]`);

/** @type {(name: string, isComplete?: boolean) => void} */
export const markComplete = (name, isComplete) => linkTo(name)?.classList.toggle("complete", Boolean(isComplete));

/**
 * @param {(step: Control, how: { query: string, isRevisit: boolean, isFirst: boolean }) => void} onOpen
 * @param {(name: string) => string | undefined} queryOf
 */
export function connectSteps(onOpen, queryOf) {
  const lessonTitle = document.title;
  const scrolls = new Map();
  /** @type {Control} */
  let current;
  // "", "present" or "embed". It stays as the steps change.
  let view = "";
  let addressTimer = 0;
  let addressIsOld = false;
  let knownHash = "";

  function writeAddress(atOnce = false) {
    addressIsOld = Boolean(addressTimer) && !atOnce;
    // A newer address, whose hashchange is still to come, must not be written over.
    if (addressIsOld || location.hash !== knownHash) return;
    const query = queryOf(current.id);
    try {
      history.replaceState(forHistory(), "", `#${view && `${view}/`}${current.id}${query ? `?${query}` : ""}`);
    } catch {
      addressIsOld = true;
    }
    knownHash = location.hash;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      addressTimer = 0;
      if (addressIsOld) writeAddress();
    }, ADDRESS_DELAY);
  }

  /** @param {string} name */
  function setView(name) {
    view = name;
    document.documentElement.dataset.view = view;
  }

  function open() {
    knownHash = location.hash;
    const [, askedView, name, query] = knownHash.match(/^#?(?:(present|embed)\/)?([^?]*)\??(.*)$/i) ?? [];
    const steps = all(".step");
    const named = steps.find((step) => step.id === name.toLowerCase());
    const previous = current;
    // Back and Forward change the step, and never undo what was typed.
    const isRevisit = history.state?.visit === visit;
    if (askedView && !(isRevisit && previous)) setView(askedView.toLowerCase());
    if (previous) scrolls.set(previous.id, scrollY);
    current = named ?? steps[0];
    for (const step of steps) {
      step.classList.toggle("current", step === current);
      linkTo(step.id)?.setAttribute("aria-current", step === current ? "step" : "false");
    }
    document.body.dataset.kind = current.dataset.kind;
    byId("unknown-step").hidden = Boolean(named || !name);
    byId("unknown-step").children[0].textContent = name.slice(0, 40);
    const [heading] = all(".title", current);
    document.title = `${heading.textContent} · ${lessonTitle}`;
    if (previous && previous !== current) {
      heading.focus({ preventScroll: true });
      scrollTo(0, (isRevisit && scrolls.get(current.id)) || 0);
    }
    onOpen(current, { query: named ? query : "", isRevisit, isFirst: !previous });
    if (named) writeAddress(true);
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", open);
  return { open, setView, writeAddress, view: () => view, current: () => current };
}
