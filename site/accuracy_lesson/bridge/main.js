{
  const activities = new Map();
  const steps = connectSteps((name, query) => {
    // With nothing to answer, asking still loads the activity before its first input.
    if (query) activities.get(name)?.openLink(query);
    else activities.get(name)?.refresh();
  });
  const python = connectPython(() => {
    activities.get(steps.currentName())?.refresh();
    for (const activity of activities.values()) activity.resume();
  });
  for (const form of document.querySelectorAll("[data-activity]")) {
    const name = form.dataset.activity;
    activities.set(name, connectActivity(form, python, (answer) => steps.record(name, answer)));
  }
  steps.open();
}
