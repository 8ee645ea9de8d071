// Hands the files that the user opens to Python. They go to the worker, and nowhere else.
let filesOpened = 0;

// What a dropped folder holds. Only Chromium has handles, and from a file it refuses to read entries.
async function* inside(folder) {
  if (folder.values) return yield* folder.values();
  const reader = folder.createReader();
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length;) yield* batch;
}

async function filesIn(folder, path) {
  const found = [];
  for await (const each of inside(folder)) {
    if (/^(\.|~\$)/.test(each.name)) continue; // Hidden, or the lock that Excel keeps beside an open workbook.
    if (each.isDirectory || each.kind === "directory") found.push(...await filesIn(each, `${path}/${each.name}`));
    else {
      const blob = await (each.getFile?.() ?? new Promise((...settle) => each.file(...settle)));
      found.push({ blob, path: `${path}/${each.name}`, inFolder: true });
    }
  }
  return found;
}

function connectFiles(form, act) {
  // The page keeps them, so that a restarted worker can be given them again.
  const files = new Map();
  let libraryWanted = false;

  function open(chosen) {
    const chooser = form.querySelector("[type=file]");
    const suffixes = chooser.dataset.suffixes.split(" ");
    const isRead = ({ path, inFolder }) => !inFolder || suffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
    // Python refuses oversized files by their sizes alone.
    const fits = chosen.filter(isRead).reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0) <= chooser.dataset.mostBytes;
    const listed = chosen.map((each) => {
      const id = String(++filesOpened);
      if (fits && each.blob && isRead(each)) files.set(id, each.blob);
      return [id, each.blob?.size ?? 0, each.path, Boolean(each.inFolder)];
    });
    if (listed.length) act(chooser, "file", "", JSON.stringify(listed));
  }

  async function openDropped({ items }) {
    // The browser empties the list at the first wait.
    const dropped = [...items].filter(({ kind }) => kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      return [item.getAsFile(), entry?.isDirectory && (item.getAsFileSystemHandle?.() ?? entry)];
    });
    const found = await Promise.all(dropped.map(async ([blob, folder]) => {
      if (!folder) return { blob, path: blob.name };
      // With no bytes, Python says that it could not be read.
      const files = await (async () => filesIn(await folder, blob.name))().catch(() => [{ path: blob.name }]);
      return files.length ? files : { path: blob.name, inFolder: true };
    }));
    open(found.flat());
  }

  form.addEventListener("change", ({ target }) => {
    if (target.type === "file") open([...target.files].map((blob) => ({ blob, path: blob.name })));
  });
  form.addEventListener("click", ({ target }) => {
    const pasted = document.getElementById(target.dataset.reads);
    if (pasted) open([{ blob: new Blob([pasted.value]), path: "Pasted rows" }]);
  });
  // On the whole window, because a near miss would make the browser leave the lesson for the file.
  for (const kind of ["dragover", "dragleave", "drop"]) {
    addEventListener(kind, (event) => {
      if (!form.offsetParent || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") openDropped(event.dataTransfer);
    });
  }

  return {
    async provide(events) {
      libraryWanted ||= events.some(([kind]) => kind === "file" || kind === "press");
      if (libraryWanted) await python.provide("file-library.zip", document.getElementById("file-library").text);
      for (const [id, blob] of files) await python.provide(id, blob);
    },
    keepOnly(ids) {
      const kept = new Set(ids);
      for (const id of [...files.keys()].filter((id) => !kept.has(id))) {
        files.delete(id);
        python.discard(id);
      }
    },
  };
}

function saveFile({ name, text }) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
