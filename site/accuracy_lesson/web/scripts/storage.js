// Keeps records between visits. Where storage is denied or full, the tab's history holds them.
import { byId } from "./dom.js";
import { isPackage, student } from "./scorm.js";

// Files opened from a disk share one storage, and so do two lessons on one host.
// So do all the students who sign in to a course site on one computer.
const owner = isPackage ? `-of ${encodeURIComponent(student)}` : "";
const HOME = `accuracy-lesson${owner} ${document.body.dataset.lesson} `;
const isUnowned = isPackage && !student;
const VERSION_1_HOME = `accuracy-lesson ${location.pathname.replace(/index\.html$/, "")} `;
/** @type {number} Marks what this tab wrote. It outlives a reload. */
export const visit = history.state?.visit ?? Math.random();
/** @type {Record<string, any>} A copy, so that a change to it is seen as one. */
let inTab = (history.state?.owner ?? "") === owner ? { ...history.state?.inTab } : {};

byId("tab-only").hidden = Object.keys(inTab).every((key) => key.startsWith("projector "));

export const isFailing = () => !byId("tab-only").hidden;
export const forHistory = () => ({ visit, inTab, owner });

/** @param {string} key */
export function read(key, home = HOME) {
  try {
    return key in inTab ? inTab[key] : JSON.parse(localStorage.getItem(home + key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, record: unknown, isTabOnly?: boolean) => void} */
export function write(key, record, isTabOnly) {
  inTab[key] = record;
  if (isUnowned) byId("tab-only").hidden = false;
  if (isTabOnly || isUnowned) return;
  try {
    localStorage.setItem(HOME + key, JSON.stringify(record));
    delete inTab[key];
  } catch {
    byId("tab-only").hidden = false;
  }
}

/** @type {(key: string, oldKey: string) => void} Moves a record from where version 1 kept it, by the page's path. */
export function adopt(key, oldKey) {
  const old = read(oldKey, VERSION_1_HOME);
  if (old === null || isPackage || read(key) !== null) return;
  write(key, old);
  if (!(key in inTab)) localStorage.removeItem(VERSION_1_HOME + oldKey);
}

export function erase(prefix = "") {
  inTab = Object.fromEntries(Object.entries(inTab).filter(([key]) => !key.startsWith(prefix)));
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(HOME + prefix) || key.startsWith(VERSION_1_HOME + prefix)) localStorage.removeItem(key);
    }
  } catch {
    // Storage that is denied holds nothing.
  }
}

/** @param {() => void} listener Called when another tab erases any of this lesson's records. */
export function onErased(listener) {
  addEventListener("storage", ({ key, newValue }) => newValue === null && (key ?? HOME).startsWith(HOME) && listener());
}
