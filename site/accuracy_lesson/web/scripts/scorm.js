// The calls of a SCORM 1.2 course site. Only a package for one ever looks for it.
export const isPackage = document.body.dataset.audience === "course";

/** @param {any} frame @returns {any} */
function apiAbove(frame) {
  try {
    if (frame.API) return frame.API;
  } catch {
    // A frame of another origin can still have ours above it.
  }
  return frame.parent === frame ? null : apiAbove(frame.parent);
}

const api = isPackage && (apiAbove(window) ?? (top?.opener && apiAbove(top.opener)));

/** @type {(name: string, ...given: string[]) => string} Empty if there is no answer. */
export function call(name, ...given) {
  try {
    return String(api[`LMS${name}`](...given) ?? "");
  } catch {
    return "";
  }
}

/** @param {string} key */
export const get = (key) => call("GetValue", key);
/** @type {(key: string, value: string) => boolean} */
export const set = (key, value) => call("SetValue", key, value) === "true";

// After a reload a site may refuse this, and answer all the same.
call("Initialize", "");
export const student = get("cmi.core.student_id");
