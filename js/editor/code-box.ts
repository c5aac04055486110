// CodeMirror, set up for Python.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { h } from "../../src/tabledice/host/page/dom.js";

const byThePage = Annotation.define<boolean>();

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "light-dark(#8a2f8f, #e2a3f0)" },
  { tag: tags.string, color: "light-dark(#a34a00, #f5b971)" },
  { tag: [tags.number, tags.bool, tags.null], color: "light-dark(#2450b0, #9dbbff)" },
  { tag: tags.comment, color: "var(--faint)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--accent)",
    fontWeight: "600",
  },
]);

const THEME = EditorView.theme({
  "&": { minHeight: "12rem", maxHeight: "min(30rem, 48vh)", fontSize: "0.84rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { flex: "1", fontFamily: "var(--mono)" },
  "& .cm-content": { caretColor: "var(--ink)" },
  "& .cm-gutters": { border: "0", background: "var(--well)", color: "var(--faint)" },
  "& .cm-tooltip": { background: "var(--card)", color: "var(--ink)" },
  ".cm-lintRange-error": { backgroundColor: "light-dark(#fde3df, #5a2620)" },
  // Wrapped lines are harder to read on a narrow screen than ones that scroll.
  "@media (max-width: 46rem)": { "& .cm-lineWrapping": { whiteSpace: "pre", flexShrink: "0" } },
  // A phone zooms in on any smaller text that is tapped.
  "@media (pointer: coarse)": { ".cm-scroller": { fontSize: "16px" } },
});

export class CodeBox {
  readonly element = h("div", { id: "code" });
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(onEdit: () => void, onSubmit: () => void) {
    const submit = () => {
      onSubmit();
      return true;
    };
    this.#extensions = [
      keymap.of([
        { key: "Mod-Enter", run: submit },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      [lintGutter(), lineNumbers(), history(), bracketMatching(), closeBrackets()],
      [python(), indentUnit.of("    "), indentOnInput(), syntaxHighlighting(COLORS), THEME],
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "Python code. To leave it, press Escape and then Tab.",
      }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((one) => one.docChanged && !one.annotation(byThePage))) onEdit();
      }),
    ];
    // In a shadow root CodeMirror needs no <style> element, which the page's policy forbids.
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new EditorView({ parent: root, root, extensions: this.#extensions });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Other code altogether, which Undo does not go back past. */
  open(code: string) {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
  }

  /** Changes only what differs, so that the cursor and the scrolling stay. */
  amend(code: string) {
    const old = this.code;
    let [from, kept] = [0, 0];
    const shorter = Math.min(old.length, code.length);
    while (from < shorter && old[from] === code[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === code.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: code.slice(from, code.length - kept) };
    this.#view.dispatch({ changes, annotations: byThePage.of(true) });
  }

  /** Marks a line as wrong, or with no arguments takes the mark away. */
  mark(line = 0, message = "") {
    const { state, hasFocus } = this.#view;
    const found = line >= 1 && line <= state.doc.lines ? [state.doc.line(line)] : [];
    const marks = found.map(({ to, text }) => ({
      from: to - text.trimStart().length,
      to,
      message,
      severity: "error" as const,
    }));
    // Someone who is typing is not taken away from their place.
    const effects = hasFocus ? [] : marks.map(({ from }) => EditorView.scrollIntoView(from));
    this.#view.dispatch(setDiagnostics(state, marks), { effects });
  }
}
