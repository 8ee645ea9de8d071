// Hands the files that the user opens to Python. They go to the worker, and nowhere else.
import { all, byId, listen } from "./dom.js";
import { LATER_LIBRARY } from "./python.js";

const AT_ONCE = 50;

/** @typedef {{ blob?: Blob, path: string, inFolder?: boolean }} Chosen */
let filesOpened = 0;

/** @param {any} folder A handle or an entry. Only Chromium has handles, and from a file it refuses entries. */
async function* inside(folder) {
  if (folder.values) return yield* folder.values();
  const reader = folder.createReader();
  const next = () => new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length; batch = await next()) yield* batch;
}

/** @type {(folder: unknown, path: string) => Promise<Chosen[]>} */
async function filesIn(folder, path) {
  const found = [];
  for await (const each of inside(folder)) {
    if (/^(\.|~\$)/.test(each.name)) continue; // Hidden, or the lock that Excel keeps beside an open workbook.
    if (each.isDirectory || each.kind === "directory") found.push(...(await filesIn(each, `${path}/${each.name}`)));
    else {
      const blob = await (each.getFile?.() ?? new Promise((...settle) => each.file(...settle)));
      found.push({ blob, path: `${path}/${each.name}`, inFolder: true });
    }
  }
  return found;
}

/** @param {HTMLElement} form @param {(event: UserEvent, control: Control) => void} send */
export function connectFiles(form, send) {
  // The page keeps them, so that a restarted worker can be given them again.
  const files = new Map();
  let libraryWanted = false;

  /** @param {Chosen[]} chosen */
  function open(chosen) {
    const [chooser] = all("[type=file]", form);
    const { suffixes = "", mostBytes } = chooser.dataset;
    /** @param {Chosen} file */
    const isRead = ({ path, inFolder }) =>
      !inFolder || suffixes.split(" ").some((end) => path.toLowerCase().endsWith(end));
    // Python refuses oversized files by their sizes alone.
    const fits = chosen.filter(isRead).reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0) <= Number(mostBytes);
    const listed = chosen.map((each) => {
      const id = String(++filesOpened);
      if (fits && each.blob && isRead(each)) files.set(id, each.blob);
      return [id, each.blob?.size ?? 0, each.path, Boolean(each.inFolder)];
    });
    if (listed.length) send(["file", "", JSON.stringify(listed)], chooser);
  }

  /** @param {any[]} items */
  async function openDropped(items) {
    // The browser empties the list at the first wait.
    const dropped = items
      .filter(({ kind }) => kind === "file")
      .map((item) => {
        const entry = item.webkitGetAsEntry();
        return [item.getAsFile(), entry?.isDirectory && (item.getAsFileSystemHandle?.() ?? entry)];
      });
    const found = await Promise.all(
      dropped.map(async ([blob, folder]) => {
        if (!folder) return { blob, path: blob.name };
        // With no bytes, Python says that it could not be read.
        const files = await (async () => filesIn(await folder, blob.name))().catch(() => [{ path: blob.name }]);
        return files.length ? files : { path: blob.name, inFolder: true };
      }),
    );
    open(found.flat());
  }

  listen(form, "change", (_, target) => {
    if (target.type === "file") open([...(target.files ?? [])].map((blob) => ({ blob, path: blob.name })));
  });
  listen(form, "click", (_, target) => {
    const pasted = byId(target.dataset.reads ?? "");
    if (pasted) open([{ blob: new Blob([pasted.value]), path: "Pasted rows" }]);
  });
  // On the whole window, because a near miss would make the browser leave the lesson for the file.
  for (const kind of ["dragover", "dragleave", "drop"]) {
    listen(window, kind, (event) => {
      if (!form.offsetParent || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") openDropped([...event.dataTransfer.items]);
    });
  }

  return {
    /** @param {UserEvent[]} events */
    async provide(events) {
      libraryWanted ||= events.some(([kind]) => kind === "file" || kind === "press");
      if (libraryWanted) await python.provide(LATER_LIBRARY);
      // Some at a time: one by one is slow, and thousands at once can fail.
      const listed = [...files];
      for (let start = 0; start < listed.length; start += AT_ONCE) {
        await Promise.all(listed.slice(start, start + AT_ONCE).map(([id, blob]) => python.provide(id, blob)));
      }
    },
    /** @param {string[]} ids */
    keepOnly(ids) {
      const kept = new Set(ids);
      for (const id of [...files.keys()].filter((id) => !kept.has(id))) {
        files.delete(id);
        python.discard(id);
      }
    },
  };
}
