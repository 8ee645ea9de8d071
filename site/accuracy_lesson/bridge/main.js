// Joins the steps, the activities and Python.
{
  const activities = new Map();
  const steps = connectSteps((name, query) => {
    // With nothing to answer, asking still loads the activity before its first input.
    if (query) activities.get(name)?.openLink(query);
    else activities.get(name)?.refresh();
  });
  // Sets several activities' inputs, and goes to the first.
  function openLinks(links) {
    for (const [name, query] of Object.entries(links)) activities.get(name).openLink(query);
    [location.hash] = Object.keys(links);
  }
  for (const form of document.querySelectorAll("[data-activity]")) {
    const name = form.dataset.activity;
    activities.set(name, connectActivity(form, python, (answer) => steps.record(name, answer), openLinks));
  }
  steps.open();

  function explain(reason) {
    document.getElementById("failure-reason").textContent = reason.replace(/\.?$/, ".");
    document.getElementById("failure").hidden = !reason;
  }

  // A stalled download never fails, and a slow one must not be cut off.
  const PATIENCE = 30_000;
  let slowTimer;
  python.watch((status, reason) => {
    explain(reason);
    clearTimeout(slowTimer);
    if (status === "loading") {
      slowTimer = setTimeout(explain, PATIENCE, "It is still loading: the connection or this device may be slow");
    }
    activities.get(steps.currentName())?.refresh();
    for (const activity of activities.values()) activity.resume();
  });
  // A retry passes the browser's cache by, in case the bad copy is the cached one.
  document.getElementById("retry").addEventListener("click", () => {
    document.querySelector(".current .title").focus({ preventScroll: true });
    python.start("reload");
  });
}
