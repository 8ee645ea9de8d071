// Shows the scene or whole figure that the address names, and keeps the address true to it.
import { all, byId } from "./dom.js";
import { travel } from "./motion.js";
import { noteCover } from "./showing.js";
import { forHistory, visit } from "./storage.js";

// An address change costs the browser as much as an answer does, and Safari refuses more than three a second.
const QUIET_BEFORE_ADDRESS = 350;

const ADDRESS = /^#?(?:(present|embed)\/)?(explore\/)?([^/?]*)\/?([^?]*)\??(.*)$/i;

/** @param {string} name */
const linkTo = (name) => document.querySelector(`[data-step-link="${name}"]`);

/** @type {(name: string, record: Stored | null) => void} */
export function markProgress(name, record) {
  const outcomes = Object.values(record?.outcomes ?? {});
  const done = outcomes.filter((outcome) => outcome && outcome !== "missed");
  for (const link of all(`[data-step-link="${name}"], [data-done-mark="${name}"]`)) {
    link.classList.toggle("complete", Boolean(record?.complete));
  }
  const share = record?.complete ? 1 : done.length / (outcomes.length || 1);
  all(`[data-share-of="${name}"]`)[0]?.style.setProperty("--done", String(share));
}

/** @type {(step: Element, query: string, view?: string) => string} Of a step's whole figure. */
export function wholeAddress(step, query, view = "") {
  const isAmbiguous = !query && view !== "embed" && step.querySelector("[data-scene]");
  return `#${view && `${view}/`}${isAmbiguous ? "explore/" : ""}${step.id}${query && `?${query}`}`;
}

/**
 * @typedef {object} Listener
 * @property {() => void} onPresentLink A link to the projector was followed.
 * @property {() => boolean} isChanging Another edition is on its way, and the address may name a scene of that.
 * @property {(step: Control) => string | null} lastScene
 * @property {(step: Control, how: { query: string, isRevisit: boolean, isFirst: boolean }) => void} onOpen
 * @property {(name: string) => string | undefined} queryOf
 */

/** @param {Listener} listener */
export function connectSteps({ onPresentLink, isChanging, lastScene, onOpen, queryOf }) {
  const lessonTitle = document.title;
  const scrolls = new Map();
  /** @type {Control} */
  let current;
  /** @type {Control} One of its scenes, or its whole figure. */
  let part;
  // "", "present" or "embed". It stays as the steps change.
  let view = "";
  let addressTimer = 0;
  let knownHash = "";
  let isUnknown = false;

  function writeAddress(atOnce = false) {
    clearTimeout(addressTimer);
    if (!atOnce) addressTimer = setTimeout(writeAddress, QUIET_BEFORE_ADDRESS, true);
    // A newer address, whose hashchange is still to come, must not be written over.
    if (!atOnce || location.hash !== knownHash || (isUnknown && isChanging())) return;
    const ofScene = part.dataset.scene && `#${view && `${view}/`}${part.id}`;
    const [state, address] = [forHistory(), ofScene || wholeAddress(current, queryOf(current.id) ?? "", view)];
    if (address === knownHash && JSON.stringify(state) === JSON.stringify(history.state)) return;
    try {
      history.replaceState(state, "", address);
    } catch {
      writeAddress();
    }
    knownHash = location.hash;
  }

  /** @param {string} name */
  function setView(name) {
    view = name;
    document.documentElement.dataset.view = view;
  }

  const focus = () => all(".title", part)[0].focus({ preventScroll: true });

  function open() {
    knownHash = location.hash;
    const [, askedView = "", explore, name, scene, query] = knownHash.match(ADDRESS) ?? [];
    const steps = all(".step");
    const named = steps.find((step) => step.id === name.toLowerCase());
    const previous = part;
    // Back and Forward change the step, and never undo what was typed.
    const isRevisit = history.state?.visit === visit;
    // The projector gives the answers away, so a copy for students has none.
    const isOffered = !document.body.dataset.audience || askedView.toLowerCase() === "embed";
    if (askedView && isOffered && !(isRevisit && previous)) setView(askedView.toLowerCase());
    if (view === "present" && askedView && !isRevisit) onPresentLink();
    if (previous) scrolls.set(previous.id, scrollY);
    current = named ?? steps[0];
    wake(current);
    const parts = all(".part", current);
    /** @param {string | null} id */
    const sceneCalled = (id) => parts.find((each) => each.dataset.scene === id);
    const namedScene = sceneCalled(scene.toLowerCase());
    const isWhole = named && !scene && (explore || query || askedView.toLowerCase() === "embed");
    part = isWhole ? parts[parts.length - 1] : (namedScene ?? sceneCalled(lastScene(current)) ?? parts[0]);
    noteCover(part);
    for (const step of steps) {
      step.classList.toggle("current", step === current);
      linkTo(step.id)?.setAttribute("aria-current", step === current ? "step" : "false");
      all(`[data-share-of="${step.id}"]`)[0]?.classList.toggle("here", step === current);
    }
    for (const each of [...parts, previous]) each?.classList.toggle("current", each === part);
    Object.assign(document.body.dataset, { kind: current.dataset.kind, shows: part.dataset.scene ? "scene" : "whole" });
    isUnknown = Boolean(name) && !(named && (namedScene || !scene));
    byId("unknown-step").hidden = !isUnknown || isChanging();
    byId("unknown-step").children[0].textContent = (named ? scene : name).slice(0, 40);
    document.title = `${all(".title", part)[0].textContent} · ${lessonTitle}`;
    onOpen(current, { query: isWhole ? query : "", isRevisit, isFirst: !previous });
    if (previous && previous !== part) {
      travel(previous, part);
      focus();
      scrollTo(0, (isRevisit && scrolls.get(part.id)) || 0);
    }
    if (named) writeAddress(true);
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", open);
  return { open, focus, setView, writeAddress, view: () => view, current: () => current, part: () => part };
}
