// CodeMirror in place of a text box, which goes on holding the text. It is a bundle of its own, loaded on demand.
import { history, historyKeymap, indentWithTab, standardKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromPage = Annotation.define();
/** @type {import("@codemirror/state").StateEffectType<number>} */
const markLine = StateEffect.define();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, state, docChanged }) {
    const line = effects.find((each) => each.is(markLine))?.value;
    if (line === undefined && !docChanged) return marks;
    if (!line || line > state.doc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-at-fault" }).range(state.doc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

window.mountEditor = (host, box) => {
  const hadFocus = box === document.activeElement;
  const run = () => document.getElementById(`${box.id}-run`)?.click() ?? true;
  const view = new EditorView({
    doc: box.value,
    selection: { anchor: box.selectionStart ?? 0, head: box.selectionEnd ?? 0 },
    parent: host,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      lineNumbers(),
      history(),
      markedLine,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `${box.ariaLabel}. To leave, press Escape, then Tab.` }),
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...standardKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.every((each) => each.annotation(fromPage))) return;
        box.value = state.doc.toString();
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  if (hadFocus) view.focus();

  function update() {
    const isSame = box.value === view.state.doc.toString();
    view.dispatch({
      changes: isSame ? [] : { from: 0, to: view.state.doc.length, insert: box.value },
      effects: markLine.of(Number(box.dataset.line)),
      annotations: fromPage.of(true),
    });
  }
  update();
  return update;
};
