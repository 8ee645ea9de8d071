// The page is ours, so what these look for is there.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLDialogElement & Control} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => Control[]} */
export const all = (selector, within = document) => [.../** @type {any} */ (within.querySelectorAll(selector))];

/** @type {(on: EventTarget, type: string, listener: (event: any, target: Control) => unknown) => void} */
export const listen = (on, type, listener) =>
  on.addEventListener(type, (event) => listener(event, /** @type {Control} */ (event.target)));
