// A student's code: the editor that stands for its box, and Run and Stop.
import { all, byId, listen } from "./dom.js";
import { gunzipped } from "./packing.js";
import { bytesOf, listedFiles } from "./runtime.js";
import * as sandbox from "./sandbox.js";

/** @type {Promise<unknown> | null} */
let loading = null;

async function loadEditor() {
  const bytes = await bytesOf(listedFiles("later-files")["editor.js.gz"].source);
  new Function(await gunzipped(bytes))();
}

/** @param {Element} within Each editor shows what its box now holds. Nothing is loaded until one is on show. */
export function updateEditors(within) {
  for (const host of /** @type {any[]} */ (all("[data-editor]", within))) {
    if (host.update) host.update();
    if (host.update || !host.parentElement.offsetParent || !python.isReady()) continue;
    loading ??= loadEditor();
    // If that fails, the plain box does the job.
    loading.then(() => (host.update ??= mountEditor(host, host.previousElementSibling))).catch(() => (loading = null));
    sandbox.warmUp();
  }
}

/** @param {HTMLElement} form @param {(event: UserEvent) => void} send @param {() => void} onStart */
export function connectCode(form, send, onStart) {
  /** @type {Control | null} The button whose run is awaited. */
  let pressed = null;

  listen(form, "click", async (_, target) => {
    if ("stops" in target.dataset) {
      sandbox.stop();
      pressed?.focus();
    }
    if (!target.dataset.runs || pressed) return;
    const { name, value } = byId(target.id.replace(/-run$/, ""));
    pressed = target;
    form.toggleAttribute("data-running", true);
    onStart();
    const result = await sandbox.run(target.dataset.runs, value);
    if (!pressed) return;
    end();
    send(["run", name, result]);
  });

  function end() {
    pressed = null;
    form.toggleAttribute("data-running", false);
  }

  function cancel() {
    if (pressed) sandbox.stop();
    end();
  }

  return {
    cancel,
    /** @param {Element} part Another exercise on show must not seem to be the one that is running. */
    leaveFor: (part) => pressed && !part.contains(pressed) && cancel(),
  };
}
