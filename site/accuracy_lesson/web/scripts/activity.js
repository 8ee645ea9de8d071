// One activity: queue what the user does, ask Python, and act on its answer.
function connectActivity(form, page) {
  const QUIET_BEFORE_ANNOUNCING = 600;
  const step = form.dataset.activity;
  const live = form.querySelector("[data-live]");
  const nameOf = (control) => control.dataset.slides ?? control.name;
  const announcements = () =>
    [...live.querySelectorAll("[data-announce]")].map((part) => part.textContent.replace(/\s+/g, " ").trim());
  const files = "readsFiles" in form.dataset && connectFiles(form, act);
  let state = null;
  let events = [];
  // The events of the request in flight, if there is one.
  let sent = null;
  let announced = announcements();
  let announceTimer;
  let afterPress = null;
  let link = "";
  let wantsLink = null;

  // Python never hears of what is in a paste box, so the page is always ahead there.
  const isAhead = (node) => /^(INPUT|TEXTAREA|SELECT)$/.test(node.tagName)
    && ("paste" in node.dataset || events.some(([, name]) => name === nameOf(node)));

  function queue(kind, name, value) {
    const last = events[events.length - 1];
    // Of a run of changes to one control, only the newest matters.
    if ((kind === "edit" || kind === "slide") && last?.[0] === kind && last[1] === name) events.pop();
    events.push([kind, name, value]);
    form.setAttribute("aria-busy", "true");
    if (!python.isAnswering()) keepUnanswered();
    ask();
  }

  // So that what is typed while Python is away also outlives a reload.
  function keepUnanswered() {
    const unanswered = [...sent ?? [], ...events].filter(([kind]) => kind !== "restore" && kind !== "file");
    const opened = unanswered.findLast(([kind]) => kind === "link");
    page.record(step, { unanswered, ...(opened && { query: opened[2] }) });
  }

  // The control can say where the focus should go once its event is answered.
  function act(control, ...event) {
    afterPress = control.dataset.thenFocus ? { ...control.dataset } : null;
    queue(...event);
  }

  // One request at a time, so answers cannot overtake each other.
  async function ask() {
    if (sent || !python.isReady() || !form.isConnected) return;
    sent = events.splice(0);
    if (files) await files.provide(sent);
    const answer = await python.ask({ activity: step, edits: page.edits(), state, events: sent });
    if (!answer) events.unshift(...sent);
    const wasEntered = sent.some(([kind]) => kind === "enter");
    sent = null;
    if (!form.isConnected) return;
    if (!answer) {
      keepUnanswered();
      return ask();
    }
    ({ state, link } = answer);
    showAnswer(live, answer.html, isAhead);
    page.shown();
    // On a phone, the field at fault can be off the screen.
    if (wasEntered) live.querySelector(".stage .problem")?.scrollIntoView({ block: "nearest" });
    if (afterPress && !events.some(([kind]) => kind === "press" || kind === "file")) {
      moveFocus(afterPress);
      afterPress = null;
    }
    if (answer.download) saveFile(answer.download);
    if (answer.copy) saveCopy(answer.copy);
    if (answer.links) page.openLinks(answer.links);
    if ("edits" in answer) page.tryEdits(answer.edits);
    if (events.length) return ask();
    if (files) files.keepOnly(answer.files);
    form.setAttribute("aria-busy", answer.more);
    page.record(step, { saved: answer.progress, query: answer.query, complete: answer.complete, unanswered: [] });
    wantsLink?.(link);
    wantsLink = null;
    clearTimeout(announceTimer);
    // A simulation comes in slices, so any newer input goes ahead of the rest of it.
    if (answer.more) return ask();
    announceTimer = setTimeout(announce, QUIET_BEFORE_ANNOUNCING);
  }

  function announce() {
    const now = announcements();
    const news = now.filter((text) => !announced.includes(text));
    if (news.length) document.getElementById("announcer").textContent = news.join(" ");
    announced = now;
  }

  form.addEventListener("input", ({ target }) => {
    const value = target.type === "checkbox" && !target.checked ? "" : target.value;
    if (nameOf(target)) queue(target.dataset.slides ? "slide" : "edit", nameOf(target), value);
  });
  form.addEventListener("change", ({ target }) => nameOf(target) && queue("commit", nameOf(target), ""));
  form.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.tagName === "INPUT" && nameOf(target)) act(target, "enter", nameOf(target), "");
  });
  form.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button[name]");
    // Its answer can put another button in its place, which the rest of a double click must not press.
    if (detail > 1 && button && "once" in button.dataset) return;
    if (!button || (button.dataset.copies && !copyText(document.getElementById(button.dataset.copies)))) return;
    act(button, "press", button.name, button.value);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  live.disabled = false;

  return {
    // Replaces all that the activity holds with a stored record, or with nothing.
    load(record) {
      const isUntouched = !state && !events.length && !sent;
      if (isUntouched && !record) return;
      const unanswered = Array.isArray(record?.unanswered) ? record.unanswered : [];
      for (const box of form.querySelectorAll("[data-paste]")) box.value = "";
      for (const details of live.querySelectorAll("details")) details.open = false;
      for (const [kind, name, value] of unanswered) {
        const field = form.elements[name];
        if (kind === "edit" && field && field.type !== "checkbox") field.value = value;
      }
      events = [["restore", "", JSON.stringify(record?.saved ?? null)], ...unanswered];
      form.setAttribute("aria-busy", "true");
      // Later, so that the open step is asked first.
      queueMicrotask(ask);
    },
    // A student's two tabs keep their own inputs. The editor has one draft, and an open file stays open.
    catchUp(record) {
      if (files || events.length || sent) return;
      const ownInputs = state && !("editsLesson" in form.dataset) ? [["link", "", link]] : [];
      this.load({ ...record, unanswered: ownInputs });
    },
    withLink(use) {
      if (!python.isReady()) use(location.hash.split("?")[1] ?? "");
      else if (state && !sent) use(link);
      else wantsLink = use;
    },
    refresh() {
      if (python.isReady()) form.setAttribute("aria-busy", "true");
      ask();
    },
    resume() {
      if (sent && !python.isAnswering()) keepUnanswered();
      if (form.getAttribute("aria-busy") === "true") ask();
    },
    openLink: (query) => queue("link", "", query),
  };
}
