// Joins the steps, the activities, stored progress and Python.
import { connectActivity } from "./activity.js";
import { all, byId, listen } from "./dom.js";
import { connectProjector } from "./projector.js";
import { saveCopy, saveFile } from "./saving.js";
import { addressOf, shareLink } from "./sharing.js";
import { connectSteps, markComplete } from "./steps.js";
import * as storage from "./storage.js";

// A stalled download never fails, and a slow one must not be cut off.
const PATIENCE = 30_000;

function main() {
  // An instructor's edits: those that this page was saved with, and any that are on show in their place.
  const { edits, editsStamp } = document.body.dataset;
  const TRIED = `tried ${editsStamp}`;
  /** @type {string | null} */
  let tried = null;
  /** @type {Map<string, ReturnType<typeof connectActivity>>} */
  let activities = new Map();
  /** @type {boolean | null} */
  let wasPresenting = null;
  let slowTimer = 0;

  // The projector has records of its own, so that it starts with nothing given away, and erases nothing.
  const isPresenting = () => steps.view() === "present";
  /** @param {HTMLElement} step An opened file is in no record, so its step is the same in every view. */
  const isShared = (step) => Boolean(step.querySelector("[data-reads-files]"));
  /** @param {HTMLElement} step */
  const keyOf = (step) => `${isPresenting() && !isShared(step) ? "projector " : ""}${step.dataset.key}`;
  /** @type {(step: HTMLElement) => Stored | null} */
  const read = (step) => storage.read(keyOf(step));
  const current = () => activities.get(steps.current().id);
  const toStart = () => (location.hash = all(".step")[0].id);

  /** @type {(step: HTMLElement, changes: Stored) => void} */
  function write(step, changes) {
    storage.write(keyOf(step), { ...read(step), ...changes, visit: storage.visit }, keyOf(step) !== step.dataset.key);
    // Without storage, only the history can hold a keystroke, so it cannot wait. A drag is too many changes for it.
    const kind = changes.unanswered?.at(-1)?.[0];
    if (location.hash) steps.writeAddress(storage.isFailing() && kind !== undefined && kind !== "slide");
  }

  /** @param {"load" | "resume"} action */
  function forEveryStep(action) {
    const isOtherView = wasPresenting === !isPresenting();
    wasPresenting = isPresenting();
    for (const step of all(".step")) {
      markComplete(step.id, read(step)?.complete);
      if (!(isOtherView && isShared(step))) activities.get(step.id)?.[action]();
    }
  }

  const steps = connectSteps(
    (step, { query, isRevisit, isFirst }) => {
      if (wasPresenting !== isPresenting()) forEveryStep("load");
      // After a reload the address can be older than what is stored. It wins only as this tab's own inputs.
      const writer = step.querySelector("[data-has-one-draft]") ? undefined : read(step)?.visit;
      const isOwn = isFirst && writer !== undefined && writer !== storage.visit;
      if (query && (!isRevisit || isOwn)) current()?.openLink(query);
      else current()?.refresh();
      if (!current()) {
        write(step, { complete: true });
        markComplete(step.id, true);
      }
      byId("whole-lesson").setAttribute("href", addressOf(step, ""));
      projector.open();
    },
    (name) => activities.get(name)?.query(),
  );

  /** @param {boolean} isOn */
  function present(isOn) {
    if (isOn) storage.erase("projector ");
    steps.setView(isOn ? "present" : "");
    forEveryStep("load");
    if (isOn && !steps.current().querySelector("[data-slide]")) location.hash = "";
    projector.open();
    steps.writeAddress();
    if (!isOn) all(".title", steps.current())[0].focus();
  }
  const projector = connectProjector(steps, () => present(false));

  /** @param {Effects} effects */
  function carryOut({ download, copy, links, edits: toTry }) {
    if (download) saveFile(download);
    if (copy) saveCopy(copy);
    for (const [name, query] of Object.entries(links ?? {})) activities.get(name)?.openLink(query);
    if (links) [location.hash] = Object.keys(links);
    if (toTry === null) return;
    storage.write(TRIED, toTry === edits ? null : toTry);
    showEdition().then(toStart);
  }

  function connectActivities() {
    activities = new Map();
    for (const step of all(".step")) {
      storage.adopt(step.dataset.key ?? "", step.dataset.version1Key ?? "");
      const [form] = all("[data-activity]", step);
      if (!form) continue;
      const activity = connectActivity(form, {
        edition: () => ({ edits, tried }),
        read: () => read(step),
        write: (changes) => write(step, changes),
        onReply({ complete, effects }) {
          markComplete(step.id, complete);
          projector.refit();
          if (location.hash) steps.writeAddress();
          effects.forEach(carryOut);
        },
      });
      activities.set(step.id, activity);
    }
    wasPresenting = null;
    steps.open();
  }

  /** @returns {Promise<void>} */
  async function showEdition() {
    const wanted = storage.read(TRIED);
    byId("trying").hidden = wanted === null;
    byId("lesson").classList.toggle("changing", wanted !== tried);
    const reply = wanted !== tried && (await python.ask({ edits, tried: wanted }));
    if (!reply) return;
    if (reply.html && wanted !== tried) {
      tried = wanted;
      byId("lesson").innerHTML = reply.html;
      connectActivities();
    } else if (!reply.html) {
      // They do not fit this version of the lesson. The editor still has them, and says why.
      storage.erase(TRIED);
      if (wanted === null) return location.reload();
    }
    return showEdition();
  }

  async function startOver() {
    storage.erase();
    forEveryStep("load");
    await showEdition();
    if (steps.view() !== "embed") toStart();
  }

  /** @param {string} reason */
  function explain(reason) {
    byId("failure-reason").textContent = reason.replace(/\.?$/, ".");
    byId("failure").hidden = !reason;
  }

  // Only once Python is ready, so that storing the site does not slow its first load.
  async function storeForOffline() {
    if (python.isEmbedded() || !isSecureContext || origin === "null") return;
    await navigator.serviceWorker.register("offline.js", { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    byId("works-offline").hidden = false;
  }

  storage.adopt(TRIED, `${editsStamp} tried`);
  connectActivities();
  python.watch((status, reason) => {
    explain(reason);
    clearTimeout(slowTimer);
    if (status === "loading") {
      slowTimer = setTimeout(explain, PATIENCE, "It is still loading: the connection or this device may be slow");
    }
    showEdition();
    current()?.refresh();
    forEveryStep("resume");
    // Where it is refused, the page just does not say that it works offline.
    if (status === "ready") storeForOffline().catch(() => {});
  });
  listen(window, "focus", () => forEveryStep("resume"));
  storage.onErased(() => showEdition().then(() => forEveryStep("resume")));

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const actions = {
    "#retry"() {
      all(".title", steps.current())[0].focus({ preventScroll: true });
      // This passes the browser's cache by, in case the bad copy is the cached one.
      python.start("reload");
    },
    "#stop-trying"() {
      storage.erase(TRIED);
      showEdition();
    },
    "[data-shares]": () => current()?.withLink((query) => shareLink(steps.current(), query)),
    "[data-prints]": () => print(),
    "[data-presents]": () => present(true),
    "#stop-presenting": () => present(false),
    "[data-starts-over]": () => byId("start-over").showModal(),
    "[data-closes]": (button) => button.closest("dialog")?.close(),
    "#erase": startOver,
  };
  listen(window, "click", (_, target) => {
    for (const [selector, act] of Object.entries(actions)) if (target.matches(selector)) act(target);
  });
}

if (canRun) main();
