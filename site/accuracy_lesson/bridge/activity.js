// One activity: queue what the user does, ask Python, and morph its answer into the page.
function connectActivity(form, python, onAnswer, openLinks) {
  const QUIET_BEFORE_ANNOUNCING = 600;
  const live = form.querySelector("[data-live]");
  const nameOf = (control) => control.dataset.slides ?? control.name;
  const announcements = () =>
    [...live.querySelectorAll("[data-announce]")].map((part) => part.textContent.replace(/\s+/g, " ").trim());
  const files = "readsFiles" in form.dataset && connectFiles(form, python, act);
  let state = null;
  let events = [];
  let asking = false;
  let announced = announcements();
  let announceTimer;
  let afterPress = null;

  function queue(kind, name, value) {
    const last = events[events.length - 1];
    // Of a run of changes to one control, only the newest matters.
    if ((kind === "edit" || kind === "slide") && last?.[0] === kind && last[1] === name) events.pop();
    events.push([kind, name, value]);
    form.setAttribute("aria-busy", "true");
    ask();
  }

  // The control can say where the focus should go once its event is answered.
  function act(control, ...event) {
    afterPress = control.dataset.thenFocus ? { ...control.dataset } : null;
    queue(...event);
  }

  // One request at a time, so answers cannot overtake each other.
  async function ask() {
    if (asking || !python.isReady()) return;
    asking = true;
    const sent = events.splice(0);
    if (files) await files.provide(sent);
    const answer = await python.ask({ activity: form.dataset.activity, state, events: sent });
    asking = false;
    if (!answer) return void events.unshift(...sent);
    state = answer.state;
    show(answer.html);
    if (afterPress && !events.some(([kind]) => kind === "press" || kind === "file")) {
      moveFocus(afterPress);
      afterPress = null;
    }
    if (answer.download) saveFile(answer.download);
    if (answer.links) openLinks(answer.links);
    if (events.length) return ask();
    if (files) files.keepOnly(answer.files);
    form.setAttribute("aria-busy", answer.more);
    onAnswer(answer);
    clearTimeout(announceTimer);
    // A simulation comes in slices, so any newer input goes ahead of the rest of it.
    if (answer.more) return ask();
    announceTimer = setTimeout(announce, QUIET_BEFORE_ANNOUNCING);
  }

  function show(html) {
    const focused = document.activeElement;
    const place = () => focused.isConnected && focused.closest(".stage") && focused.getBoundingClientRect().top;
    const before = place();
    // Python never hears of what is in a paste box, so the page is always ahead there.
    const isAhead = (node) => /^(INPUT|TEXTAREA|SELECT)$/.test(node.tagName)
      && ("paste" in node.dataset || events.some(([, name]) => name === nameOf(node)));
    Idiomorph.morph(live, html, {
      morphStyle: "innerHTML",
      callbacks: {
        beforeNodeMorphed: (old, fresh) => !isAhead(old) && !old.isEqualNode(fresh),
        beforeAttributeUpdated: (attribute) => attribute !== "open",
      },
    });
    // What a control shows is no part of its markup, so equal markup can hide a change.
    for (const input of live.querySelectorAll("input, textarea")) {
      if (isAhead(input)) continue;
      if (input.value !== input.defaultValue) input.value = input.defaultValue;
      if (input.type === "radio") input.checked = input.defaultChecked;
    }
    for (const menu of live.querySelectorAll("select")) {
      if (!isAhead(menu)) menu.value = menu.querySelector("[selected]").value;
    }
    // Whatever grows or shrinks above it, the control in use stays under the finger.
    const after = place();
    if (before && after && before !== after) scrollBy(0, after - before);
  }

  function moveFocus({ thenFocus, thenScroll }) {
    const target = document.getElementById(thenFocus);
    target?.focus({ preventScroll: true });
    target?.select?.();
    if (thenScroll !== undefined) target?.scrollIntoView({ block: thenScroll || "nearest" });
  }

  // Unlike the clipboard API, this also works over plain HTTP and in frames.
  function copy(id) {
    getSelection().selectAllChildren(document.getElementById(id));
    const copied = document.execCommand("copy");
    // If it failed, the text stays selected for the user to copy.
    if (copied) getSelection().removeAllRanges();
    return copied;
  }

  function announce() {
    const now = announcements();
    const news = now.filter((text) => !announced.includes(text));
    if (news.length) document.getElementById("announcer").textContent = news.join(" ");
    announced = now;
  }

  form.addEventListener("input", ({ target }) => {
    if (nameOf(target)) queue(target.dataset.slides ? "slide" : "edit", nameOf(target), target.value);
  });
  form.addEventListener("change", ({ target }) => nameOf(target) && queue("commit", nameOf(target), ""));
  form.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.tagName === "INPUT" && nameOf(target)) queue("enter", nameOf(target), "");
  });
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button[name]");
    if (!button || (button.dataset.copies && !copy(button.dataset.copies))) return;
    act(button, "press", button.name, button.value);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  live.disabled = false;

  return {
    refresh() {
      if (python.isReady()) form.setAttribute("aria-busy", "true");
      ask();
    },
    resume: () => form.getAttribute("aria-busy") === "true" && ask(),
    openLink: (query) => queue("link", "", query),
  };
}
