// Shows the step that the address names, and keeps the address true to that step's inputs.
function connectSteps(onOpen) {
  // Safari refuses more than about three address changes a second.
  const ADDRESS_DELAY = 350;
  const steps = [...document.querySelectorAll(".step")];
  const lessonTitle = document.title;
  // Marks the history entries of this visit, whose inputs the page already holds.
  const visit = Math.random();
  const queries = {};
  const scrolls = {};
  const linkTo = (name) => document.querySelector(`[data-step-link="${name}"]`);
  let current;
  let addressTimer;

  function writeAddress() {
    const query = queries[current.id];
    history.replaceState({ visit }, "", `#${current.id}${query ? `?${query}` : ""}`);
  }

  function open() {
    clearTimeout(addressTimer);
    const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
    const named = steps.find((step) => step.id === name.toLowerCase());
    const previous = current;
    const isRevisit = history.state?.visit === visit;
    if (previous) scrolls[previous.id] = scrollY;
    current = named ?? steps[0];
    for (const step of steps) {
      step.classList.toggle("current", step === current);
      linkTo(step.id)?.setAttribute("aria-current", step === current ? "step" : "false");
    }
    document.body.classList.toggle("in-lab", current.classList.contains("lab"));
    const notice = document.getElementById("unknown-step");
    notice.hidden = Boolean(named || !name);
    notice.firstElementChild.textContent = name.slice(0, 40);
    const heading = current.querySelector(".title");
    document.title = `${heading.textContent} · ${lessonTitle}`;
    if (previous && previous !== current) {
      heading.focus({ preventScroll: true });
      scrollTo(0, isRevisit ? scrolls[current.id] ?? 0 : 0);
    }
    if (!current.querySelector("[data-activity]")) markComplete(current.id, true);

    // Back and Forward change the step, and never undo what was typed.
    const isNewLink = query && !isRevisit;
    if (isNewLink) queries[current.id] = query;
    if (named) writeAddress();
    onOpen(current.id, isNewLink ? query : null);
  }

  function markComplete(name, complete) {
    linkTo(name)?.classList.toggle("complete", complete);
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", open);
  return {
    open,
    currentName: () => current.id,
    record(name, { query, complete }) {
      markComplete(name, complete);
      queries[name] = query;
      clearTimeout(addressTimer);
      addressTimer = setTimeout(() => location.hash && writeAddress(), ADDRESS_DELAY);
    },
  };
}
