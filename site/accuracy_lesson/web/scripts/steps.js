// Shows the step that the address names, and keeps the address true to that step's inputs.
function connectSteps(onOpen, queryOf) {
  // Safari refuses more than about three address changes a second.
  const ADDRESS_DELAY = 350;
  const lessonTitle = document.title;
  const scrolls = {};
  const linkTo = (name) => document.querySelector(`[data-step-link="${name}"]`);
  let current;
  // "", "present" or "embed". It stays as the steps change.
  let view = "";
  let addressTimer = null;
  let addressIsOld = false;
  let knownHash;

  function writeAddress() {
    addressIsOld = addressTimer !== null;
    // A newer address, whose hashchange is still to come, must not be written over.
    if (addressIsOld || location.hash !== knownHash) return;
    const query = queryOf(current.id);
    const hash = `#${view && `${view}/`}${current.id}${query ? `?${query}` : ""}`;
    history.replaceState(progress.forHistory(), "", hash);
    knownHash = location.hash;
    addressTimer = setTimeout(() => {
      addressTimer = null;
      if (addressIsOld) writeAddress();
    }, ADDRESS_DELAY);
  }

  function asked() {
    const [, view, name, query] = location.hash.match(/^#?(?:(present|embed)\/)?([^?]*)\??(.*)$/i);
    return { view: view?.toLowerCase(), name, query };
  }

  function setView(name) {
    view = name;
    document.documentElement.dataset.view = view;
  }

  function open() {
    knownHash = location.hash;
    const { name, query, view: askedView } = asked();
    const steps = [...document.querySelectorAll(".step")];
    const named = steps.find((step) => step.id === name.toLowerCase());
    const previous = current;
    // Back and Forward change the step, and never undo what was typed.
    const isRevisit = history.state?.visit === progress.visit;
    if (askedView && !(isRevisit && previous)) setView(askedView);
    if (previous) scrolls[previous.id] = scrollY;
    current = named ?? steps[0];
    for (const step of steps) {
      step.classList.toggle("current", step === current);
      linkTo(step.id)?.setAttribute("aria-current", step === current ? "step" : "false");
    }
    document.body.dataset.kind = current.dataset.kind;
    const notice = document.getElementById("unknown-step");
    notice.hidden = Boolean(named || !name);
    notice.firstElementChild.textContent = name.slice(0, 40);
    const heading = current.querySelector(".title");
    document.title = `${heading.textContent} · ${lessonTitle}`;
    if (previous && previous !== current) {
      heading.focus({ preventScroll: true });
      scrollTo(0, isRevisit ? scrolls[current.id] ?? 0 : 0);
    }
    onOpen(current, { query: named ? query : "", isRevisit, isFirst: !previous });
    clearTimeout(addressTimer);
    addressTimer = null;
    if (named) writeAddress();
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", open);
  return {
    open,
    setView,
    writeAddress,
    view: () => view,
    current: () => current,
    markComplete: (name, complete) => linkTo(name)?.classList.toggle("complete", Boolean(complete)),
  };
}
