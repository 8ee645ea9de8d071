// Joins the steps, the activities and Python.
{
  const activities = new Map();
  const steps = connectSteps((name, query) => {
    // With nothing to answer, asking still loads the activity before its first input.
    if (query) activities.get(name)?.openLink(query);
    else activities.get(name)?.refresh();
  });
  for (const form of document.querySelectorAll("[data-activity]")) {
    const name = form.dataset.activity;
    activities.set(name, connectActivity(form, python, (answer) => steps.record(name, answer)));
  }
  steps.open();

  python.watch((status, reason) => {
    document.getElementById("failure-reason").textContent = reason.replace(/\.?$/, ".");
    document.getElementById("failure").hidden = status !== "failed";
    activities.get(steps.currentName())?.refresh();
    for (const activity of activities.values()) activity.resume();
  });
  // A retry passes the browser's cache by, in case the bad copy is the cached one.
  document.getElementById("retry").addEventListener("click", () => python.start("reload"));
}
