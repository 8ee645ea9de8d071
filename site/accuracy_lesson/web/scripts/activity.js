// One activity: queue what the user does, ask Python, show its reply, and store its progress.
import { connectCode, updateEditors } from "./code.js";
import { connectControls, nameOf } from "./controls.js";
import { all } from "./dom.js";
import { connectFiles } from "./files.js";
import { areChangesTo, connectParts, figuresInSight } from "./parts.js";
import { connectAnnouncer, moveFocus, say, showHtml } from "./showing.js";
import { visit } from "./storage.js";

/**
 * @typedef {object} Page
 * @property {(request: object, needsLater: boolean) => Promise<Reply | null>} ask
 * @property {() => Stored | null} read
 * @property {(changes: Stored) => void} write
 * @property {() => object | null} others Every step's progress, or null while any is still changing.
 * @property {(reply: Reply) => void} onReply
 */

// While a value changes, only the figures in sight are drawn. The rest of the step follows after this long.
const QUIET_BEFORE_REST = 200;

/** @type {(events: UserEvent[], ...kinds: string[]) => boolean} */
const hasKind = (events, ...kinds) => events.some(([kind]) => kinds.includes(kind));

/** @param {HTMLElement} form @param {Page} page */
export function connectActivity(form, page) {
  const parts = connectParts(form);
  const [faultNotice] = all(".fault", form);
  const announce = connectAnnouncer();
  const files = "readsFiles" in form.dataset && connectFiles(form, queue);
  const code = connectCode(form, queue, () => setBusy(true));
  const storedText = () => JSON.stringify(page.read()?.saved ?? null);
  /** @type {Partial<Reply>} The last reply that had a state. */
  let last = {};
  /** @type {UserEvent[]} */
  let events = [];
  /** @type {UserEvent[] | null} The events of the request in flight. */
  let sent = null;
  /** @type {DOMStringMap | null} */
  let afterPress = null;
  /** @type {((link: string) => void) | null} */
  let wantsLink = null;
  // The stored progress as this tab last read or wrote it.
  let known = "null";
  let query = "";
  // What a whole page says of the other steps is out of date whenever it is opened.
  let isBehind = false;
  let isAskedAgain = false;
  let restTimer = 0;
  /** @type {HTMLElement[]} As of the last reply. To look at each input would hold its request up for a layout. */
  let inSight = [];

  /** @param {Control} node Python never hears of what is in a paste box, so the page is always ahead there. */
  const isAhead = (node) =>
    /^(INPUT|TEXTAREA|SELECT)$/.test(node.tagName) &&
    ("paste" in node.dataset || events.some(([, name]) => name === nameOf(node)));

  /** @param {boolean} isBusy */
  function setBusy(isBusy) {
    form.ariaBusy = String(isBusy || "running" in form.dataset);
    // The styles go by this one, which rarely changes. Going by aria-busy would restyle the form at every input.
    form.toggleAttribute("data-waiting", isBusy && !python.isAnswering());
    form.toggleAttribute("data-opening", isBehind || hasKind([...(sent ?? []), ...events], "link", "restore"));
  }

  // They are stored at once, so that no reload can come between a key and its answer.
  const unanswered = () =>
    [...(sent ?? []), ...events].filter(([kind]) => (files ? kind === "link" : !/restore|merge|text/.test(kind)));

  /** @param {UserEvent} event @param {Control} [control] It can say where the focus goes afterwards. */
  function queue(event, control) {
    const [kind, name, value] = event;
    const [lastKind, lastName] = events.at(-1) ?? [];
    // Of a run of changes to one control, only the newest matters.
    if (/edit|slide/.test(kind) && kind === lastKind && name === lastName) events.pop();
    if (!/commit|pause|enter/.test(kind)) faultNotice.hidden = true;
    if (control) afterPress = control.dataset.thenFocus ? { ...control.dataset } : null;
    catchUp();
    if (kind === "link") query = value;
    if (kind === "link" && !python.isAnswering()) prefill([]);
    events.push(event);
    setBusy(true);
    acknowledge();
    ask();
    page.write({ unanswered: unanswered() });
  }

  function acknowledge() {
    parts.current().toggleAttribute("data-asked", true);
    if (!python.isAnswering()) say(all(".acknowledged", parts.current()));
  }

  // Takes in what another tab has stored, or this tab's next change would write over it.
  function catchUp() {
    const text = storedText();
    if (text === known) return;
    if (text === "null") return load();
    known = text;
    events.unshift(["merge", "", text]);
    setBusy(true);
  }

  /** @param {UserEvent[]} pending Until Python answers, an edit must start from the text that it will change. */
  function prefill(pending) {
    if (query || pending.length) wake(form);
    const linked = new URLSearchParams(query);
    for (const field of all("input:not([type]), textarea", form)) {
      const edit = pending.findLast(([kind, name]) => /edit|paste/.test(kind) && name === field.name);
      field.value = edit?.[2] ?? linked.get(field.name) ?? field.value;
    }
    updateEditors(form);
  }

  // Replaces all that the activity holds with what is stored, which may be nothing.
  function load() {
    const record = page.read();
    code.cancel();
    if (!(record || last.state || events.length || sent)) return;
    const pending = Array.isArray(record?.unanswered) ? record.unanswered : [];
    for (const box of all("[data-paste]", form)) box.value = "";
    parts.clearScenes();
    for (const details of all("[data-live] details", form)) details.removeAttribute("open");
    known = storedText();
    query = pending.findLast(([kind]) => kind === "link")?.[2] ?? record?.query ?? "";
    prefill(pending);
    events = [["restore", record?.visit === visit ? "own" : "", known], ...pending];
    // Leaving the page finished whatever change was being made.
    const [kind, name] = pending.at(-1) ?? [];
    if (name && (kind === "edit" || kind === "slide")) events.push(["commit", name, ""]);
    setBusy(true);
    // Later, so that the open step is asked first.
    queueMicrotask(ask);
  }

  // One request at a time, so replies cannot overtake each other.
  async function ask() {
    if (sent || !python.isReady() || !form.isConnected) return;
    const part = parts.current();
    const { scene = "", looksBack } = part.dataset;
    const others = looksBack === undefined ? {} : page.others();
    if (!others) return;
    const asked = events.splice(0);
    sent = asked;
    isAskedAgain = false;
    clearTimeout(restTimer);
    const drawn = last.state && !scene && areChangesTo(inSight, asked) ? inSight : [];
    if (files) await files.provide(asked);
    const figures = drawn.map(({ dataset }) => dataset.bench);
    const request = { activity: form.dataset.activity, state: last.state, events: asked, scene, figures, ...others };
    const reply = await page.ask(request, "comesLater" in form.dataset);
    sent = null;
    // With no reply the worker has gone, and the next one is asked again.
    if (!reply) events.unshift(...asked);
    else if (form.isConnected) take(reply, asked, part, reply.is_figures_only ? drawn : []);
    const showsUndrawn = reply?.is_figures_only && !(inSight.length && inSight.every((each) => drawn.includes(each)));
    if (!reply || events.length || reply.more || isBehind || showsUndrawn || part !== parts.current()) ask();
  }

  /** @type {(reply: Reply, asked: UserEvent[], part: HTMLElement, figures: HTMLElement[]) => void} */
  function take(reply, asked, part, figures) {
    wake(part);
    const [live] = all("[data-live]", part);
    if (reply.state) last = reply;
    isBehind &&= isAskedAgain;
    announce.from(part);
    inSight = figuresInSight(part);
    if (figures.length) {
      const pieces = reply.html?.split("<!--figure-->") ?? [];
      for (const [index, figure] of figures.entries()) showHtml(figure, pieces[index], isAhead);
      restTimer = setTimeout(ask, QUIET_BEFORE_REST);
    } else if (live) showHtml(live, parts.remember(live, reply.state && reply.html), isAhead);
    code.leaveFor(part);
    if (reply.fault) {
      console.error(reply.fault);
      faultNotice.hidden = false;
    }
    // On a phone, the field at fault can be off the screen.
    if (hasKind(asked, "enter")) all(".stage .problem", part)[0]?.scrollIntoView({ block: "nearest" });
    const [feedback] = hasKind(asked, "enter", "press", "commit", "run") ? all(".feedback", part) : [];
    // No further down than it takes, since a finished scene can be shorter than it was.
    if (feedback?.offsetParent && hasKind(asked, "press")) scrollTo(0, 0);
    feedback?.scrollIntoView({ block: "nearest" });
    if (afterPress && !hasKind(events, "press", "file")) {
      moveFocus(afterPress);
      afterPress = null;
    }
    query = hasKind(events, "link", "restore") ? query : (last.query ?? "");
    // This reply is out of date if the record was erased or changed meanwhile.
    catchUp();
    const text = JSON.stringify(reply.progress ?? null);
    if (
      !hasKind(events, "restore", "merge") &&
      ((reply.progress && text !== known) || page.read()?.unanswered?.length)
    ) {
      const progress = reply.progress && {
        saved: reply.progress,
        query,
        complete: reply.complete,
        outcomes: reply.outcomes,
      };
      page.write({ ...progress, unanswered: unanswered() });
      known = storedText();
    }
    // What was never taken in must not be written over.
    if (!reply.state && hasKind(asked, "restore", "merge")) known = "";
    setBusy(Boolean(events.length || reply.more || figures.length || isBehind || part !== parts.current()));
    if (reply.state) page.onReply(reply);
    if (events.length) return;
    if (!reply.more) for (const each of all("[data-asked]", form)) each.removeAttribute("data-asked");
    if (files) files.keepOnly(last.files ?? []);
    wantsLink?.(last.link ?? "");
    wantsLink = null;
    announce.news(!reply.more);
  }

  connectControls(form, queue);
  for (const kind of ["scroll", "resize", "toggle"]) addEventListener(kind, () => (inSight = []), { capture: true });
  for (const live of all("[data-live]", form)) live.disabled = false;

  return {
    load,
    query: () => query,
    /** @param {string} link */
    openLink: (link) => queue(["link", "", link]),
    /** @param {(link: string) => void} use */
    withLink(use) {
      if (!python.isReady()) use(query);
      else if (last.link && !sent) use(last.link);
      else wantsLink = use;
    },
    // With nothing to answer, asking still loads the activity before its first input.
    refresh() {
      catchUp();
      isAskedAgain = isBehind = parts.current().matches(".everything[data-looks-back]");
      if (python.isReady() || isBehind) setBusy(true);
      ask();
    },
    resume() {
      catchUp();
      if (form.ariaBusy !== "true") return;
      setBusy(true);
      ask();
    },
  };
}
