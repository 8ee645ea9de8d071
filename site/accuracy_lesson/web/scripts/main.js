// Joins the steps, the activities, stored progress and Python.
import { connectActivity } from "./activity.js";
import { connectClicker } from "./clicker.js";
import { connectCourse } from "./course.js";
import { connectDialogs } from "./dialogs.js";
import { all, byId, listen } from "./dom.js";
import * as saving from "./saving.js";
import { isPackage } from "./scorm.js";
import { shareLink } from "./sharing.js";
import { connectSteps, markProgress } from "./steps.js";
import * as storage from "./storage.js";

// A stalled download never fails, and a slow one must not be cut off.
const PATIENCE = 30_000;
// The edits that a link has left for the tab that it opens, and for that tab alone.
const FOR_NEW_TAB = "edits for a new tab";
const BUSY = '[data-activity][aria-busy="true"]';

function main() {
  // An instructor's edits: those that this page was saved with, and any that are on show in their place.
  const { edits, editsStamp, audience } = document.body.dataset;
  const TRIED = `tried ${editsStamp}`;
  /** @type {string | null} */
  let tried = null;
  /** @type {Map<string, ReturnType<typeof connectActivity>>} */
  let activities = new Map();
  /** @type {boolean | null} */
  let wasPresenting = null;
  let slowTimer = 0;

  const wantedEdits = () => (audience ? null : storage.read(TRIED));
  /** @type {(wanted: string, isTabOnly?: boolean) => void} */
  const want = (wanted, isTabOnly) => storage.write(TRIED, wanted === edits ? null : wanted, isTabOnly);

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

  /** @type {(request: object, needsLater?: boolean) => Promise<any>} */
  const ask = (request, needsLater) =>
    python.ask({ edits, tried, audience, ...request }, needsLater || edits || tried !== null);

  /** @type {(step: HTMLElement, changes: Stored) => void} */
  function write(step, changes) {
    const old = read(step);
    storage.write(keyOf(step), { ...old, ...changes, visit: storage.visit }, keyOf(step) !== step.dataset.key);
    // Finding the marks means searching the whole page.
    const [was, is] = [old, changes].map((each) => JSON.stringify([each?.complete, each?.outcomes]));
    if ("complete" in changes && was !== is) markProgress(step.id, changes);
    if (changes.saved) course?.changed();
    // Without storage, only the history can hold a keystroke, so it cannot wait. A drag is too many changes for it.
    const kind = changes.unanswered?.at(-1)?.[0];
    if (location.hash) steps.writeAddress(storage.isFailing() && kind !== undefined && kind !== "slide");
  }

  /** @param {HTMLElement} step With nothing to do in it, it is done once it has been seen. */
  function noteSeen(step) {
    if (!step.querySelector("[data-action], .everything [data-live]")) write(step, { complete: true });
  }

  /** @param {"load" | "resume"} action */
  function forEveryStep(action) {
    const isOtherView = wasPresenting === !isPresenting() || (action === "load" && isPresenting());
    wasPresenting = isPresenting();
    for (const step of all(".step")) {
      markProgress(step.id, read(step));
      if (!(isOtherView && isShared(step))) activities.get(step.id)?.[action]();
    }
  }

  // What looks back is told how all the steps went.
  function everyStep() {
    const records = all(".step:not(:has([data-has-one-draft]))").map((step) => ({ id: step.id, ...read(step) }));
    return {
      outcomes: Object.assign({}, ...records.map(({ outcomes }) => outcomes)),
      stored: Object.fromEntries(records.flatMap(({ id, saved }) => (saved ? [[id, JSON.stringify(saved)]] : []))),
    };
  }

  /** @param {Records} records */
  function store(records) {
    for (const [name, record] of Object.entries(records)) {
      if (record) write(byId(name), record);
      else storage.write(keyOf(byId(name)), null);
    }
    if (!Object.keys(records).length) return;
    forEveryStep("resume");
    current()?.refresh();
  }

  const course = isPackage
    ? connectCourse({ ask: (site) => ask({ site, stored: everyStep().stored }, true), store })
    : null;

  function startPresenting() {
    storage.erase("projector ");
    wasPresenting = wasPresenting && null;
  }

  const steps = connectSteps({
    onPresentLink: startPresenting,
    isChanging: () => wantedEdits() !== tried,
    lastScene: (step) => storage.read(`${keyOf(step)} scene`),
    queryOf: (name) => activities.get(name)?.query(),
    onOpen(step, { query, isRevisit, isFirst }) {
      if (wasPresenting !== isPresenting()) forEveryStep("load");
      const { scene } = steps.part().dataset;
      course?.opened(steps.part().id);
      if (scene) storage.write(`${keyOf(step)} scene`, scene, isPresenting());
      // After a reload the address can be older than what is stored. It wins only as this tab's own inputs.
      const writer = step.querySelector("[data-has-one-draft]") ? undefined : read(step)?.visit;
      const isOwn = isFirst && writer !== undefined && writer !== storage.visit;
      if (query && (!isRevisit || isOwn)) current()?.openLink(query);
      else current()?.refresh();
      noteSeen(step);
      const home = location.href.replace(/#.*/, "");
      byId("whole-lesson").setAttribute("href", `${home}#${step.id}`);
      if (step.id !== byId("reviewing").dataset.step) byId("reviewing").hidden = true;
    },
  });

  /** @param {boolean} isOn */
  function present(isOn) {
    const step = steps.current();
    const [firstScene] = all("[data-scene]", step);
    if (isOn) startPresenting();
    byId("reviewing").hidden = true;
    steps.setView(isOn ? "present" : "");
    forEveryStep("load");
    noteSeen(step);
    steps.writeAddress(true);
    steps.focus();
    current()?.refresh();
    if (isOn && firstScene && !steps.part().dataset.scene) location.hash = firstScene.id;
    // The editor and the worksheets are not for a class to see.
    else if (isOn && step.dataset.kind === "tool" && !step.querySelector("[data-reveals]")) toStart();
  }
  connectClicker(steps, () => present(false));
  connectDialogs();

  /** @param {Effects} effects */
  function carryOut({ download, copy, package: toPack, links, edits: toTry, records }) {
    if (download) saving.saveFile(download);
    if (copy) saving.saveCopy(copy);
    if (toPack) saving.savePackage(...toPack);
    if (records) store(records);
    for (const [name, query] of Object.entries(links ?? {})) activities.get(name)?.openLink(query);
    if (links) location.hash = `explore/${Object.keys(links)[0]}`;
    if (toTry === null) return;
    want(toTry);
    showEdition().then(toStart);
  }

  function connectActivities() {
    activities = new Map();
    for (const step of all(".step")) {
      storage.adopt(step.dataset.key ?? "", step.dataset.version1Key ?? "");
      const [form] = all("[data-activity]", step);
      if (!form) continue;
      const activity = connectActivity(form, {
        ask,
        read: () => read(step),
        write: (changes) => write(step, changes),
        others: () => (all(BUSY).some((each) => each !== form) && step === steps.current() ? null : everyStep()),
        onReply({ effects }) {
          if (step !== steps.current() && "looksBack" in steps.part().dataset) current()?.resume();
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
    const wanted = wantedEdits();
    byId("trying").hidden = wanted === null;
    byId("lesson").classList.toggle("changing", wanted !== tried);
    const reply = wanted !== tried && (await ask({ tried: wanted }, true));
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
    if (!python.canBeStored()) return;
    await navigator.serviceWorker.register("offline.js", { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    byId("works-offline").hidden = false;
  }

  storage.adopt(TRIED, `${editsStamp} tried`);
  const leftForTab = storage.read(FOR_NEW_TAB);
  if (leftForTab !== null) {
    if (location.hash.startsWith("#present/")) want(leftForTab, true);
    storage.write(FOR_NEW_TAB, null);
  }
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
    if (status === "ready") course?.changed();
    // Where it is refused, the page just does not say that it works offline.
    if (status === "ready") Promise.allSettled([storeForOffline()]).then(python.keepSnapshot);
  });
  listen(window, "focus", () => forEveryStep("resume"));
  storage.onErased(() => showEdition().then(() => forEveryStep("resume")));

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const actions = {
    "#retry"() {
      steps.focus();
      // This passes the browser's cache by, in case the bad copy is the cached one.
      python.start("reload");
    },
    "#stop-trying"() {
      storage.erase(TRIED);
      showEdition().then(steps.focus);
    },
    "[data-shares]"(button) {
      byId("link-holds").textContent = button.dataset.shares ?? "";
      current()?.withLink((query) => shareLink(steps.current(), query));
    },
    "[data-tries]": (link) => storage.write(FOR_NEW_TAB, link.dataset.tries),
    "[data-prints]": () => setTimeout(print), // Once the contents have closed.
    "[data-presents]": () => present(true),
    "#stop-presenting": () => present(false),
    "[data-starts-over]": () => byId("start-over").showModal(),
    "[data-reviews]"(link) {
      byId("reviewing").dataset.step = link.dataset.reviews;
      byId("reviewing").children[0].setAttribute("href", `#${steps.part().id}`);
      byId("reviewing").hidden = false;
    },
    "#erase": startOver,
  };
  listen(window, "click", (event, target) => {
    if (target.matches("footer a[download]")) {
      event.preventDefault();
      saving.download(event.target);
    }
    for (const [selector, act] of Object.entries(actions)) if (target.matches(selector)) act(target);
  });
}

if (canRun) main();
