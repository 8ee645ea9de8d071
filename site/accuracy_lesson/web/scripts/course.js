// Keeps a course site up to date. Python decides what it is told.
import { byId, listen } from "./dom.js";
import { call, get, set, student } from "./scorm.js";

// Long enough for a drag to be one change.
const QUIET = 150;

/**
 * @typedef {object} Page
 * @property {(site: object) => Promise<Update | null>} ask
 * @property {(records: Records) => void} store
 */

/** @param {Page} page */
export function connectCourse(page) {
  const site = { suspend_data: get("cmi.suspend_data"), interactions: 0, is_new: true };
  // A site that failed to answer would seem to hold nothing, and be written over.
  const isConnected = Boolean(student) && call("GetLastError") === "0";
  let timer = 0;
  let isAsking = false;
  let isUncommitted = false;
  /** @param {boolean} isSaved */
  function report(isSaved) {
    byId("course-failure").hidden = isSaved;
    document.body.dataset.course = isSaved ? "saved" : "failed";
  }

  function changed() {
    if (!isConnected) return;
    document.body.dataset.course = "saving";
    clearTimeout(timer);
    timer = setTimeout(save, QUIET);
  }

  async function save() {
    if (isAsking) return changed();
    isAsking = true;
    timer = 0;
    site.interactions = Number(get("cmi.interactions._count")) || 0;
    const update = await page.ask(site);
    isAsking = false;
    // With no reply Python is not ready, and this is called again when it is.
    if (!update) return;
    if (!update.values || update.is_unreadable) return report(false);
    site.is_new = false;
    page.store(update.records);
    byId("course-partial").hidden = !update.is_partial;
    // A site need not keep interactions.
    const refused = update.values.filter(([key, value]) => !set(key, value) && !key.startsWith("cmi.interactions"));
    if (update.values.length && !refused.length) site.suspend_data = update.values[update.values.length - 1][1];
    isUncommitted ||= update.values.length > 0;
    if (isUncommitted) isUncommitted = call("Commit", "") !== "true";
    report(!refused.length && !isUncommitted);
    if (timer) document.body.dataset.course = "saving";
  }

  report(isConnected);
  byId("course-review").hidden = !/review|browse/.test(get("cmi.core.lesson_mode"));
  // Some sites call a lesson completed if it never says otherwise.
  if (get("cmi.core.lesson_status") === "not attempted") set("cmi.core.lesson_status", "incomplete");
  set("cmi.core.exit", "suspend");
  const place = get("cmi.core.lesson_location");
  if (!location.hash && byId(place)) history.replaceState(null, "", `#${place}`);
  listen(byId("course-retry"), "click", () => (isConnected ? changed() : location.reload()));
  listen(window, "online", changed);
  listen(window, "pagehide", () => call("Finish", ""));

  return {
    changed,
    /** @param {string} address */
    opened: (address) => set("cmi.core.lesson_location", address),
  };
}
