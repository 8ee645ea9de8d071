// Joins the steps, the activities, saved progress and Python.
if (canRun) {
  const byId = (id) => document.getElementById(id);
  const editionId = (edits) => (edits ? JSON.parse(edits).id : "original");
  // An instructor's edits: those that this page was saved with, and those on show.
  const ownEdits = document.body.dataset.edits;
  const TRIED = `${editionId(ownEdits)} tried`;
  let edits = ownEdits;
  let activities = new Map();
  let wasPresenting = false;

  // The projector has records of its own, so that it starts with nothing given away, and erases nothing.
  const isPresenting = () => steps.view() === "present";
  function recordKey(name) {
    if (isPresenting()) return `projector ${name}`;
    return `${editionId("editsLesson" in (byId(name).querySelector("form")?.dataset ?? {}) ? ownEdits : edits)} ${name}`;
  }
  const recordOf = (name) => progress.read(recordKey(name));

  function record(name, changes) {
    const updated = { ...recordOf(name), ...changes, visit: progress.visit };
    progress.write(recordKey(name), updated, { tabOnly: isPresenting() });
    steps.markComplete(name, updated.complete);
    if (name === steps.current().id && location.hash) steps.writeAddress();
  }

  function loadRecords() {
    wasPresenting = isPresenting();
    for (const { id } of document.querySelectorAll(".step")) {
      steps.markComplete(id, recordOf(id)?.complete);
      activities.get(id)?.load(recordOf(id));
    }
  }

  const steps = connectSteps((step, { query, isRevisit, isFirst }) => {
    if (isFirst || wasPresenting !== isPresenting()) loadRecords();
    const activity = activities.get(step.id);
    // After a reload, what this tab stored is at least as new as its address.
    const isHeld = isRevisit && (!isFirst || recordOf(step.id)?.visit === progress.visit);
    if (!activity) record(step.id, { complete: true });
    else if (query && !isHeld) activity.openLink(query);
    // With nothing to answer, asking still loads the activity before its first input.
    else activity.refresh();
    byId("whole-lesson").href = addressOf(step, "");
    projector.open();
  }, (name) => recordOf(name)?.query);

  function present(isOn) {
    if (isOn) progress.erase("projector ");
    steps.setView(isOn ? "present" : "");
    loadRecords();
    if (isOn && !steps.current().querySelector("[data-slide]")) location.hash = "";
    projector.open();
    steps.writeAddress();
    if (!isOn) steps.current().querySelector(".title").focus();
  }
  const projector = connectProjector(steps, () => present(false));

  function connectActivities() {
    const page = {
      edits: () => edits,
      record,
      shown: projector.refit,
      // Sets several activities' inputs, and goes to the first.
      openLinks(links) {
        for (const [name, query] of Object.entries(links)) activities.get(name).openLink(query);
        [location.hash] = Object.keys(links);
      },
      async tryEdits(tried) {
        progress.write(TRIED, tried);
        await showEdition();
        location.hash = document.querySelector(".step").id;
      },
    };
    const forms = [...document.querySelectorAll("[data-activity]")];
    activities = new Map(forms.map((form) => [form.dataset.activity, connectActivity(form, page)]));
  }

  const wantedEdits = () => progress.read(TRIED) ?? ownEdits;

  async function showEdition() {
    const wanted = wantedEdits();
    byId("trying").hidden = wanted === ownEdits;
    byId("lesson").classList.toggle("changing", wanted !== edits);
    const answer = wanted !== edits && await python.ask({ edits: wanted });
    if (!answer) return;
    if (answer.html) {
      edits = wanted;
      byId("lesson").innerHTML = answer.html;
      connectActivities();
      wasPresenting = null;
      steps.open();
    } else {
      // They do not fit this version of the lesson. The editor still has them, and says why.
      progress.erase(TRIED);
    }
    return showEdition();
  }

  async function startOver() {
    progress.erase();
    loadRecords();
    await showEdition();
    location.hash = steps.view() === "embed" ? steps.current().id : document.querySelector(".step").id;
  }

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

  connectActivities();
  steps.open();

  // A stalled download never fails, and a slow one must not be cut off.
  const PATIENCE = 30_000;
  let slowTimer;
  python.watch((status, reason) => {
    explain(reason);
    clearTimeout(slowTimer);
    if (status === "loading") {
      slowTimer = setTimeout(explain, PATIENCE, "It is still loading: the connection or this device may be slow");
    }
    showEdition();
    activities.get(steps.current().id)?.refresh();
    for (const activity of activities.values()) activity.resume();
    // Where it is refused, the page just does not say that it works offline.
    if (status === "ready") storeForOffline().catch(() => {});
  });

  // What another tab has done since is taken in, or this tab's next change would write over it.
  addEventListener("focus", () => {
    for (const [name, activity] of activities) {
      const stored = recordOf(name);
      if (stored && stored.visit !== progress.visit) activity.catchUp(stored);
    }
  });

  const actions = {
    // A retry passes the browser's cache by, in case the bad copy is the cached one.
    "#retry": () => (steps.current().querySelector(".title").focus({ preventScroll: true }), python.start("reload")),
    "[data-shares]": () => activities.get(steps.current().id).withLink((query) => shareLink(steps.current(), query)),
    "[data-prints]": () => print(),
    "[data-presents]": () => present(true),
    "#stop-presenting": () => present(false),
    "#stop-trying": () => (progress.erase(TRIED), showEdition()),
    "[data-starts-over]": () => byId("start-over").showModal(),
    "[data-closes]": (button) => button.closest("dialog").close(),
    "#erase": startOver,
  };
  addEventListener("click", ({ target }) => {
    for (const [selector, act] of Object.entries(actions)) if (target.matches(selector)) act(target);
  });
}
